// One screen: its picture or a drawing made from its tree, the touch on it, and the tree itself.

import { load, loadStep, loadTree } from './data.js';
import { fill, html, svg } from './dom.js';
import { baseName, placeLink, t } from './words.js';

/** A picture of another screen of the same state stands in for one that has this share of its components. */
const ALIKE = 0.9;

/**
 * @param {Bounds} bounds
 * @param {string} kind
 */
function outline([left, top, right, bottom], kind) {
  return svg('rect', {
    x: left,
    y: top,
    width: Math.max(0, right - left),
    height: Math.max(0, bottom - top),
    class: kind,
  });
}

/**
 * What can be told of a component's looks from the tree: whether it is a picture, a control or words.
 * @param {TreeNode} node
 * @param {number} screenWidth
 */
function sketch({ type, text, hint, flags = [], bounds }, screenWidth) {
  const [left, top, right, bottom] = bounds;
  if (right <= left || bottom <= top) return [];
  const pictorial = /^(Image|Canvas|Video|Web|XComponent)$/.test(type);
  const role = pictorial ? 'picture' : flags.includes('clickable') && 'control';
  const words = (text || hint || '').slice(0, 200);
  const ems = [...words].reduce((sum, character) => sum + (character > '\u2e7f' ? 1 : 0.55), 0);
  const fitting = Math.sqrt(((right - left) * (bottom - top)) / (1.3 * ems));
  const size = Math.min((bottom - top) * 0.75, screenWidth / 24, fitting);
  const inset = role && bottom - top > size * 2 ? size * 0.6 : 0;
  const look = `${text ? '' : 'muted'} ${type === 'Button' ? 'centred' : ''}`;
  const label = html('div', { class: look, style: `font-size:${size}px;padding:0 ${inset}px` }, words);
  const faded = flags.includes('covered') ? 'faded' : '';
  return [
    role && outline(bounds, `${role} ${faded}`),
    words && svg('foreignObject', { x: left, y: top, width: right - left, height: bottom - top, class: faded }, label),
  ];
}

/**
 * A button or a search box may be listed with the words of its first child, which are to be drawn once.
 * @param {TreeNode} node
 * @param {TreeNode | undefined} next
 */
function withOwnWords(node, next) {
  const repeats = next && next.depth > node.depth && (next.text || next.hint) === (node.text || node.hint);
  return repeats ? { ...node, text: '', hint: '' } : node;
}

/**
 * @param {StepRow} step
 * @param {number} screenWidth
 */
function touchMarks({ bounds, path = [] }, screenWidth) {
  const [x1, y1, x2, y2] = path;
  return [
    bounds && outline(bounds, 'touched'),
    path.length > 2 && svg('line', { x1, y1, x2, y2, class: 'finger' }),
    path.length > 0 && svg('circle', { cx: x1, cy: y1, r: screenWidth / 30, class: 'finger' }),
  ];
}

/**
 * @param {Tree | undefined} tree
 * @param {string | undefined} picture
 * @param {StepRow} [touch] The step whose touch is to be shown.
 */
function drawScreen(tree, picture, touch) {
  if (!tree?.width) return html('div', { class: 'screen blank' }, t('no.screen'));
  const { width, height, nodes } = tree;
  return svg(
    'svg',
    {
      viewBox: `0 0 ${width} ${height}`,
      class: `screen ${width > height ? 'turned' : ''}`,
      role: 'img',
      'aria-label': t('screen'),
    },
    picture
      ? svg('image', { href: picture, width, height })
      : nodes.flatMap((node, at) => sketch(withOwnWords(node, nodes[at + 1]), width)),
    touch && touchMarks(touch, width),
    svg('g', { class: 'pointed' }),
  );
}

/**
 * @param {Tree} tree
 * @param {Tree} other
 */
function areAlike(tree, other) {
  /** @param {TreeNode} node */
  const key = ({ type, text, bounds }) => `${type} ${bounds} ${text}`;
  const known = new Set(other.nodes.map(key));
  const shared = tree.nodes.filter((node) => known.has(key(node))).length;
  return shared >= ALIKE * Math.max(tree.nodes.length, other.nodes.length);
}

/**
 * @param {number} number A step's number; there is no screen after step 0.
 * @param {{ touch?: StepRow, wireframe?: boolean }} options `touch` is the step whose touch is to be shown on it.
 * @returns {Promise<DrawnScreen>}
 */
export async function screenAfter(number, { touch, wireframe } = {}) {
  if (number < 1) return { screen: drawScreen(undefined, undefined), isOfState: false };
  const [{ states, pages }, step] = await Promise.all([load('index'), loadStep(number)]);
  const state = step.state === undefined ? undefined : states[step.state];
  const own = step.tree === undefined ? undefined : await loadTree(step.tree);
  const first = typeof state?.tree === 'number' ? await loadTree(state.tree) : undefined;
  const standIn = first && (!own || areAlike(own, first)) ? (state?.picture ?? undefined) : undefined;
  const picture = wireframe ? undefined : (step.picture ?? standIn);
  const tree = own ?? first;
  const lent = step.picture
    ? step.pictureOf && t('picture.of.screen', { n: step.pictureOf })
    : t('picture.of.state', { n: state?.pictureOf ?? 0 });
  return {
    screen: drawScreen(tree, picture, touch),
    tree,
    isOfState: !own,
    where: state ? html('a', { href: `#graph/0/${state.page}` }, baseName(pages[state.page])) : t('app.not.in.front'),
    note: picture ? lent || '' : tree && t('drawn.from.tree'),
  };
}

/**
 * @param {string} title
 * @param {DrawnScreen} drawn
 */
export function screenFigure(title, { screen, where, note }) {
  return html('figure', {}, html('figcaption', {}, html('b', {}, title), ' ', where), screen, html('small', {}, note));
}

/**
 * The tree as an outline. Pointing at a row shows its component on the screen.
 * @param {Tree} tree
 * @param {Element} screen
 * @param {number} [touched] The index of the component to mark.
 */
export function drawTree({ nodes }, screen, touched) {
  const pointed = screen.querySelector('.pointed') ?? svg('g');
  const rows = nodes.map(({ type, id, text, hint, flags = [], place, depth, bounds }, index) => {
    const row = html(
      'div',
      {
        style: `padding-left:${Math.min(depth, 40) * 10 + 6}px`,
        class: index === touched && 'marked',
        title: `[${bounds}]`,
      },
      html('span', { class: 'type' }, type),
      id && html('span', { class: 'decorator' }, `#${id}`),
      (text || hint) && html('span', { class: text ? 'string' : 'muted' }, JSON.stringify(text || hint)),
      html('span', { class: 'muted' }, flags.join(' ')),
      place && placeLink(place),
    );
    row.onpointerenter = () => fill(pointed, outline(bounds, 'touched'));
    row.onpointerleave = () => fill(pointed);
    return row;
  });
  return html('div', { class: 'tree', tabindex: 0 }, rows);
}
