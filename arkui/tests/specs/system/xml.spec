=== the pull parser tells each part, and stops when asked to
--- main
import { util, xml } from '@kit.ArkTS'
const bytes = new util.TextEncoder().encodeInto('<?xml version="1.0"?><f:feed xmlns:f="urn:f"> <item id="1" by=\'a&amp;b\'/><t>茶 &lt;<![CDATA[<b>]]></t></f:feed>')
const [tokens, attributes] = [[], []]
new xml.XmlPullParser(bytes.buffer).parseXml({
  tokenValueCallbackFunction: (type, info) => tokens.push(`${type} ${info.getDepth()} ${info.getName()}${info.getNamespace()}${info.getText().trim()}`) > 0,
  attributeValueCallbackFunction: (name, value) => attributes.push(`${name}=${value}`) > 0
})
equal(tokens, ['0 0 ', '2 1 feedurn:f', '10 1 ', '2 2 item', '3 2 item', '2 2 t', '4 2 茶 <', '5 2 <b>', '3 2 t', '3 1 feedurn:f', '1 0 '])
equal(attributes, ['id=1', 'by=a&b'])
let calls = 0
new xml.XmlPullParser(bytes.buffer).parse({ tagValueCallbackFunction: () => ++calls < 2 })
equal(calls, 2)

=== the serialiser indents and escapes
--- main
import { util, xml } from '@kit.ArkTS'
const buffer = new ArrayBuffer(100)
const writer = new xml.XmlSerializer(buffer)
writer.startElement('list')
writer.setAttributes('name', 'a"b')
writer.startElement('item')
writer.setText('1 < 2')
writer.endElement()
writer.addEmptyElement('end')
writer.endElement()
const text = util.TextDecoder.create().decodeToString(new Uint8Array(buffer)).replaceAll('\0', '')
equal(text, '<list name="a&quot;b">\r\n  <item>1 &lt; 2</item>\r\n  <end/>\r\n</list>')

=== XML becomes objects
--- main
import { convertxml } from '@kit.ArkTS'
const converter = new convertxml.ConvertXML()
equal(converter.fastConvertToJSObject('<?xml version="1.0"?><a k="v">\n <b> x </b><!--c--></a>', { trim: true, ignoreComment: true, nameKey: 'name' }), {
  _declaration: { _attributes: { version: '1.0' } },
  _elements: [{ _type: 'element', name: 'a', _attributes: { k: 'v' }, _elements: [{ _type: 'element', name: 'b', _elements: [{ _type: 'text', _text: 'x' }] }] }]
})
await fails(() => converter.fastConvertToJSObject('<a'), 10200002)

=== the dynamic serialiser refuses calls that are out of place
--- main
import { xml } from '@kit.ArkTS'
const writer = new xml.XmlDynamicSerializer()
await fails(() => writer.endElement(), 10200065)
await fails(() => writer.setAttributes('a', 'b'), 10200063)
await fails(() => writer.startElement(''), 10200064)
await fails(() => new xml.XmlDynamicSerializer('gbk'), 10200066)
await fails(() => new xml.XmlPullParser('<a/>'), 401)
