=== the inspector gives attributes in the platform's forms, with their defaults
--- page
@Entry @Component struct Index {
  build() { Text('Hello').id('t').fontSize(20).fontColor(Color.Red).maxLines(2) }
}
--- main
const { $type, $attrs } = JSON.parse(getInspectorByKey('t'))
equal([$type, $attrs.content, $attrs.fontSize, $attrs.fontColor], ['Text', 'Hello', '20.00fp', '#FFFF0000'])
equal([$attrs.maxLines, $attrs.textAlign, $attrs.fontStyle], ['2', 'TextAlign.Start', 'FontStyle.Normal'])
