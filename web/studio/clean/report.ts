// What `quarry clean --json` reports, in words.

type Report = Record<string, unknown>;

/** Each count that is not 0 is said, with a word for one and for several. */
const COUNTS: [member: string, sentence: string, one: string, several: string][] = [
  ['inner_triangles', 'Removed # hidden inside.', 'triangle', 'triangles'],
  ['flipped_triangles', 'Turned # outward.', 'triangle', 'triangles'],
  ['stitched_edges', 'Stitched #.', 'edge', 'edges'],
  ['holes', 'Filled #.', 'hole', 'holes'],
  ['thickened_sheets', 'Thickened #.', 'single sheet', 'single sheets'],
  ['united_crossings', 'United parts that overlapped in #.', 'place', 'places'],
  ['voids', 'Filled #.', 'void', 'voids'],
  ['floaters', 'Dropped #.', 'floating speck', 'floating specks'],
  ['degenerate_triangles', 'Dropped # with no area.', 'triangle', 'triangles'],
];

function counted(count: unknown, one: string, several: string): string {
  return `${Number(count).toLocaleString('en')} ${count === 1 ? one : several}`;
}

export function summaryOf(report: Report): string {
  const solids = counted(report.parts, 'closed solid', 'closed solids');
  return `${solids}, ${counted(report.triangles_after, 'triangle', 'triangles')}`;
}

export function sentencesOf(report: Report): string[] {
  const changes = COUNTS.filter(([member]) => report[member]).map(
    ([member, sentence, ...words]) => {
      return sentence.replace('#', counted(report[member], ...words));
    },
  );
  if (report.capped) {
    changes.push('Capped the open underside.');
  }
  if (report.remeshed) {
    changes.push('Rebuilt the surface from its volume.');
  }
  const kept = (100 * (1 - Number(report.lost_share ?? 0))).toFixed(1).replace('.0', '');
  return [
    ...(changes.length > 0 ? changes : ['Nothing needed removing or filling.']),
    `Checked: ${kept}% of what could be seen from outside is still there.`,
  ];
}
