// The coverage view: a heat map of the project, and its tables.

import { load } from './data.js';
import { byId, fill, html, onChoice, onSearch } from './dom.js';
import { dataTable } from './table.js';
import { squarify } from './treemap.js';
import { baseName, count, meter, percent, stepLink, t } from './words.js';

const HEAT_MAP = { x: 0, y: 0, width: 1200, height: 320 };

/** @param {Share} share */
function missed({ total, covered }) {
  return total - covered;
}

/**
 * Files are boxes as large as their code, grouped by folder.
 * @param {CoverageRow[]} files
 * @param {Measure} code
 */
function heatMap(files, code) {
  /** @type {Map<string, CoverageRow[]>} */
  const folders = new Map();
  for (const file of files) folders.set(file.within, [...(folders.get(file.within) ?? []), file]);
  /** @param {CoverageRow[]} rows */
  const weight = (rows) => rows.reduce((sum, row) => sum + row[code].total, 0);
  /** @type {(box: import('./treemap.js').Box, whole: import('./treemap.js').Box) => string} */
  const position = (box, whole) =>
    `left:${((box.x - whole.x) / whole.width) * 100}%;top:${((box.y - whole.y) / whole.height) * 100}%;` +
    `width:${(box.width / whole.width) * 100}%;height:${(box.height / whole.height) * 100}%`;
  return squarify([...folders.values()], weight, HEAT_MAP).map(([rows, folder]) => {
    const tiles = squarify(rows, (row) => row[code].total, folder).map(([file, box]) => {
      const share = file[code];
      const lean = (share.covered / share.total) * 200 - 100;
      const style = `${position(box, folder)};--end:var(--${lean < 0 ? 'cold' : 'warm'});--lean:${Math.abs(lean)}%`;
      const title = `${file.within}/${file.name}\n${percent(share)} · ${share.covered}/${share.total}`;
      const label = box.width > 44 &&
        box.height > 22 && [html('b', {}, file.name), box.height > 38 && html('span', {}, percent(share))];
      // The table below leads to the same files, with far fewer tab stops in the way.
      return html('a', { href: file.file !== undefined && `#source/${file.file}`, style, title, tabindex: -1 }, label);
    });
    return html('div', { style: position(folder, HEAT_MAP) }, tiles);
  });
}

/**
 * @param {keyof CoverageTables} level
 * @param {Measure[]} measures
 * @returns {import('./table.js').Column<CoverageRow>[]}
 */
function coverageColumns(level, measures) {
  const [code] = measures;
  /** @type {(measure: Measure) => import('./table.js').Column<CoverageRow>} */
  const shareColumn = (measure) => ({
    title: t(`measure.${measure}`),
    key: (row) => (row[measure].total ? row[measure].covered / row[measure].total : 2),
    cell: (row) => meter(row[measure]),
  });
  /** @type {import('./table.js').Column<CoverageRow>} */
  const firstReached = {
    title: t('first.reached'),
    key: (row) => row.step ?? Number.MAX_SAFE_INTEGER,
    cell: (row) => (row.step ? stepLink(row.step) : html('span', { class: 'muted' }, t('never'))),
  };
  return [
    {
      title: t(`level.${level}`),
      key: (row) => `${row.within}/${row.name}`,
      cell: ({ name, within, file, line }) => [
        html('a', { href: file !== undefined && `#source/${file}${line ? `/${line}` : ''}` }, name),
        html('small', { class: 'within', title: within }, level === 'files' ? within : baseName(within)),
      ],
    },
    ...measures.map(shareColumn),
    level === 'functions' ? firstReached : shareColumn('functions'),
    {
      title: t(`${code}.missed`),
      key: (row) => missed(row[code]),
      cell: (row) => count(missed(row[code])),
      numeric: true,
    },
  ];
}

/** @returns {Promise<View>} */
export async function coverageView() {
  const tables = await load('coverage');
  const [code] = tables.measures;
  let level = /** @type {keyof CoverageTables} */ ('files');
  let words = '';
  const draw = () => {
    const rows = tables[level].filter((row) =>
      `${row.module ?? ''} ${row.within}/${row.name}`.toLowerCase().includes(words),
    );
    rows.sort((a, b) => missed(b[code]) - missed(a[code]));
    fill(byId('coverage-table'), dataTable(coverageColumns(level, tables.measures), rows));
  };
  onChoice('coverage-level', (value) => {
    level = /** @type {keyof CoverageTables} */ (value);
    draw();
  });
  onSearch('coverage-search', (value) => {
    words = value;
    draw();
  });
  fill(byId('heat-map'), heatMap(tables.files, code));
  draw();
  return {};
}
