// Writes the tables in runtime/sdk from checkouts of two OpenHarmony repositories:
//   node arkui/tools/sdk-facts.cjs INTERFACE_SDK_JS [GLOBAL_SYSTEM_RESOURCES]
// Only facts are taken: names, enum values, constants, which module a kit's export comes from, colours and sizes.
const fs = require('node:fs');
const path = require('node:path');
const ts = require('typescript');

const [sdk, systemResources] = process.argv.slice(2);
const output = path.join(__dirname, '../runtime/sdk');

/** At run time these enums hold text, which their declarations do not show. */
const hyphenated = (name) => name.replace(/(?<!^)[A-Z]/g, '-$&').toLowerCase();
// prettier-ignore
const COLOURS = {
  White: 'ffffff', Black: '000000', Blue: '0000ff', Brown: 'a52a2a', Gray: '808080', Grey: '808080',
  Green: '008000', Orange: 'ffa500', Pink: 'ffc0cb', Red: 'ff0000', Yellow: 'ffff00',
};
const TEXT_ENUMS = {
  Color: (name) => (COLOURS[name] ? `#ff${COLOURS[name]}` : '#00000000'),
  Curve: hyphenated,
  FontWeight: hyphenated,
};

const declarationFiles = (folder) =>
  fs
    .readdirSync(path.join(sdk, folder))
    .filter((name) => /\.d\.e?ts$/.test(name))
    .sort()
    .map((name) => {
      const text = fs.readFileSync(path.join(sdk, folder, name), 'utf8').replace(/\bstruct(?= \w+ *[{<])/g, 'class');
      return [name.replace(/\.d\.e?ts$/, ''), ts.createSourceFile('a.d.ts', text, ts.ScriptTarget.Latest, true)];
    });

/** Only the newest of a declaration's comments counts. */
const isSystemApi = (node) => /@systemapi/.test(node.jsDoc?.at(-1).getText() ?? '');
const isDefault = (node) => node.modifiers?.some(({ kind }) => kind === ts.SyntaxKind.DefaultKeyword);

function literal(node) {
  if (!node) return undefined;
  if (ts.isLiteralTypeNode(node)) return literal(node.literal);
  if (ts.isParenthesizedExpression(node)) return literal(node.expression);
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (ts.isPrefixUnaryExpression(node)) return -literal(node.operand);
  if (!ts.isBinaryExpression(node)) return undefined;
  const [left, right] = [literal(node.left), literal(node.right)];
  const value = { '<<': left << right, '|': left | right, '+': left + right }[node.operatorToken.getText()];
  return left === undefined || right === undefined ? undefined : value;
}

/** Members may refer to those of earlier enums, as the tags of the key store do. */
const seen = new Map();
function evaluate(node) {
  if (node && ts.isPropertyAccessExpression(node)) return seen.get(node.getText());
  if (node && ts.isBinaryExpression(node) && node.operatorToken.getText() === '|') {
    return evaluate(node.left) | evaluate(node.right);
  }
  return literal(node);
}

function members(node, asText) {
  let counted = 0;
  let implied = 0;
  const written = [];
  for (const member of node.members) {
    const name = member.name.text;
    const value = asText?.(name) ?? evaluate(member.initializer) ?? counted;
    seen.set(`${node.name.text}.${name}`, value);
    if (typeof value === 'number') counted = value + 1;
    if (!/^\w+$/.test(name)) continue;
    written.push(value === implied ? name : `${name}=${JSON.stringify(value)}`);
    if (typeof value === 'number') implied = value + 1;
  }
  return written.join(' ');
}

function collect(statements, into, main) {
  for (const node of statements) {
    if (ts.isEnumDeclaration(node)) {
      if (node.name.text === main) into.defaultEnum = members(node);
      (into.enums ??= {})[node.name.text] = members(node);
    } else if (ts.isVariableStatement(node)) {
      for (const { name, initializer, type } of node.declarationList.declarations) {
        const value = literal(initializer) ?? literal(type);
        if (value !== undefined) (into.constants ??= {})[name.text] = value;
      }
    } else if (ts.isModuleDeclaration(node) && node.body?.statements) {
      const inner = collect(node.body.statements, node.name.text === main ? into : {});
      if (inner !== into && Object.keys(inner).length > 0) (into.namespaces ??= {})[node.name.text] = inner;
    }
  }
  return into;
}

/** The functions and classes that a module offers to any app, with spaces between. */
function offered(file, main) {
  const inside = file.statements.filter((node) => ts.isModuleDeclaration(node) && node.name.text === main);
  const nodes = [file, ...inside.filter((node) => !isSystemApi(node)).map(({ body }) => body)].flatMap(
    ({ statements }) => [...statements],
  );
  const isOffered = (node) => (ts.isFunctionDeclaration(node) || ts.isClassDeclaration(node)) && !isSystemApi(node);
  return [...new Set(nodes.filter(isOffered).flatMap(({ name }) => name?.text ?? []))].sort().join(' ');
}

function kitExports(file) {
  const table = {};
  for (const { importClause, moduleSpecifier } of file.statements.filter(ts.isImportDeclaration)) {
    const { name, namedBindings } = importClause;
    if (name) table[name.text] = moduleSpecifier.text;
    if (namedBindings?.name) table[namedBindings.name.text] = `${moduleSpecifier.text} *`;
    for (const each of namedBindings?.elements ?? []) {
      table[each.name.text] = `${moduleSpecifier.text} ${(each.propertyName ?? each.name).text}`;
    }
  }
  return table;
}

/** The names of all methods, and the fields of each type that has methods, with a space around each name. */
function memberFacts() {
  const [methods, fields] = [new Set(), new Map()];
  const visit = (node) => {
    if ((ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) && node.name) {
      const named = node.members.filter((member) => member.name?.text);
      const isMethod = (member) => ts.isMethodSignature(member) || ts.isMethodDeclaration(member);
      const isContext = node.name.text.endsWith('Context');
      for (const member of named.filter(isMethod)) methods.add(member.name.text);
      if (!named.some(isMethod) && !isContext) return;
      // One class of ours serves every kind of context.
      const type = isContext && !/UIContext|Rendering/.test(node.name.text) ? 'Context' : node.name.text;
      const own = named.filter((member) => !isMethod(member)).map((member) => member.name.text);
      fields.set(type, new Set([...(fields.get(type) ?? []), ...own]));
    } else ts.forEachChild(node, visit);
  };
  const folders = fs.readdirSync(path.join(sdk, 'api'), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  for (const folder of ['api', 'api/@internal/component/ets', ...folders.map(({ name }) => `api/${name}`)]) {
    for (const [, file] of declarationFiles(folder)) visit(file);
  }
  const spaced = (names) => ` ${[...names].sort().join(' ')} `;
  const types = [...fields].filter(([type]) => !/Attribute$/.test(type));
  return [['methods', spaced(methods)], ...types.map(([type, names]) => [`type ${type}`, spaced(names)])];
}

function sdkFacts() {
  const facts = new Map(memberFacts());
  for (const [, file] of ['api/@internal/component/ets', 'api/@internal/ets'].flatMap(declarationFiles)) {
    for (const node of file.statements) {
      if (ts.isEnumDeclaration(node)) facts.set(`enum ${node.name.text}`, members(node, TEXT_ENUMS[node.name.text]));
      const isValue = ts.isClassDeclaration(node) || ts.isFunctionDeclaration(node) || ts.isModuleDeclaration(node);
      const declared = ts.isVariableStatement(node) ? node.declarationList.declarations : isValue ? [node] : [];
      for (const { name } of declared) {
        if (name && !/(Attribute|Instance)$/.test(name.text)) facts.set(`global ${name.text}`, 1);
      }
    }
  }
  for (const [name, file] of ['api', 'arkts'].flatMap(declarationFiles)) {
    const main =
      file.statements.find(ts.isExportAssignment)?.expression.text ?? file.statements.find(isDefault)?.name?.text;
    const declarations = collect(file.statements, {}, main);
    if (name.startsWith('@') && Object.keys(declarations).length > 0) facts.set(`module ${name}`, declarations);
    if (/^@(?!.*\.static$)/.test(name) && offered(file, main)) facts.set(`offers ${name}`, offered(file, main));
  }
  for (const [name, file] of declarationFiles('kits')) facts.set(`kit ${name}`, kitExports(file));
  return facts;
}

/** A colour that differs in dark mode is a pair. */
function resourceFacts() {
  const read = (qualifier, type) =>
    [`${type}.json`, `${type}_sys.json`]
      .map((name) => path.join(systemResources, 'systemres/main/resources', qualifier, 'element', name))
      .filter(fs.existsSync)
      .flatMap((file) => JSON.parse(fs.readFileSync(file, 'utf8'))[type])
      .map(({ name, value }) => [name, String(value).replace(/^\$(?!ohos:)/, '$ohos:')]);
  const dark = new Map(read('dark', 'color'));
  const paired = (name, value) => (dark.has(name) && dark.get(name) !== value ? [value, dark.get(name)] : value);
  return new Map([
    ...read('base', 'color').map(([name, value]) => [`sys.color.${name}`, paired(name, value)]),
    ...read('base', 'float').map(([name, value]) => [`sys.float.${name}`, value]),
  ]);
}

/** Compiled code has a system resource as its id alone, which is its line's number here, from a fixed start. */
function resourceIds() {
  const file = path.join(systemResources, 'systemres/main/resources/base/element/id_defined.json');
  const { record } = JSON.parse(fs.readFileSync(file, 'utf8'));
  return record.map(({ type, name }) => `${type}.${name}\n`).join('');
}

function write(name, facts) {
  const lines = [...facts].map(([key, value]) => `${key}\t${JSON.stringify(value)}\n`);
  fs.writeFileSync(path.join(output, name), lines.sort().join(''));
}

write('facts.tsv', sdkFacts());
if (systemResources) {
  write('resources.tsv', resourceFacts());
  fs.writeFileSync(path.join(output, 'resource-ids.txt'), resourceIds());
}
