// The rows of the embedded tables, as lib/Report writes them, with what data.js adds.
// A reference to nothing is -1, a truth value is 0 or 1, and a length is in millimetres.

interface NetworkRow {
  id: number; name: string; protocol: string; speed: string; planes: number;
  oversubscription: string; longestRoute: string; topBandwidth: string; power: string;
}
/** Here and in the BOM, `orderNumber` is empty if it is the name. A box is a coupler, or a panel with fibre of its own. */
interface PartRow {
  id: number; name: string; orderNumber: string; description: string; length: number; legs: number;
  form: "trunk" | "box" | "";
}
interface GroupRow {
  network: number; index: number; tier: number; role: string; part: number; phase: number;
  isExternal: number; count: number; first: string; last: string;
}
interface BundleRow {
  network: number; index: number; from: number; to: number; links: number; speed: string; phase: number;
}
interface Filter { network: number; firstPhase: number; lastPhase: number }
/** The figures under one filter. The first row is that of the whole report. */
interface TotalsRow extends Filter {
  links: number; hosts: number; switches: number; gpus: number; external: number; racks: number; hasBom: number;
}
interface BomRow {
  totals: number; category: string; part: string; orderNumber: string; lifecycle: string; description: string;
  installed: number; spare: number; total: number;
}
interface WaiverRow { totals: number; code: string; reason: string; links: number; firstLabel: string }
type Gauge = "units" | "power" | "load";
/** What `emit racks` gives under the filter of a TotalsRow. A limit of 0 is not known. */
type RackTotalsRow = { totals: number; rack: number; devices: number; powerShade: string }
  & Record<Gauge | `${Gauge}Limit`, number> & Record<`${Gauge}Words`, string>;
/** A stretch of tray that has cables under any filter but the first. */
interface FillRow { totals: number; stretch: number; shade: string; figure: string; words: string }
interface DeviceRow {
  id: number; name: string; hostname: string; role: string; part: number; phase: number;
  kind: "rack" | "panel" | "switch" | "other"; hall: string; rack: number; units: string; portFace: string;
  isSelected: number; isExternal: number;
  /** Switches with the same cages in the same state share one. */
  layout: number;
}
interface Device extends DeviceRow {
  /** Those that end at it or, for a patch panel, pass through it. */
  links: Link[];
  cages: CageRow[];
  bays: BayRow[];
  /** Of a rack, from the top down. */
  contents: Device[];
}
/** An empty bay has no card and no phase. */
interface BayRow { device: number; name: string; card: number; phase: number }
/** The masks have a bit for each lane. `otherLanes` carry links that the report leaves out. */
interface CageRow {
  layout: number; name: string; bay: string; isManagement: number; lanes: number;
  /** Its place in the part, which links refer to. The cages of empty bays have no rows. */
  index: number;
  /** Each half is divided as the whole cage would be into so many ports. */
  ways: number; upperWays: number;
  isDisabled: number; reservedLanes: number; otherLanes: number; freeLanes: number;
  /** Their names, with line breaks between. */
  ports: string;
}
type Side = "a" | "b";
type LinkRow = {
  label: string; network: number; phase: number; speed: string; source: string; route: number;
  /** The rows of segments and spans are in the order of links. */
  segmentCount: number; spanCount: number;
} & Record<`${Side}${"Device" | "Card" | "Module" | "Cage" | "Lane"}`, number>
  & Record<`${Side}${"Port" | "VendorPort"}`, string>;
/** In these two, `link` is the index of a row of links. */
interface FittingRow { link: number; side: Side; kind: string; part: number }
interface WaivedRow { link: number; code: string; reason: string }
type Link = LinkRow & {
  segments: SegmentRow[]; spans: SpanRow[]; fittings?: FittingRow[]; waived?: WaivedRow[]; words?: string;
  /** In a report of `verify`: an index into `standings`, and the repairs that it is in. */
  standing?: number; jobs?: Job[];
};
interface JobRow { kind: string; action: string }
interface Job extends JobRow { links: Link[] }
interface SiteRackRow {
  rack: number; name: string; links: number; done: number; missing: number; faulty: number; unchecked: number;
}
/** Only a cable at a patch panel has `from` and `to`, and only a shuffle has `plugs`. */
interface SegmentRow {
  part: number; id: string; leg: number; plugs: string; channel: number;
  from: number; fromPort: string; to: number; toPort: string;
}
interface SpanRow {
  from: number; to: number; source: string; length: number;
  rise: number; along: number; drop: number; slack: number; inPathways: number;
  /** For each hall on the way, its number and then its corners: "1 2000,0 0,0;2 0,0 3000,0". */
  path: string;
}
interface Tables {
  phases: { name: string }[]; networks: NetworkRow[]; parts: PartRow[]; groups: GroupRow[];
  bundles: BundleRow[]; totals: TotalsRow[]; bom: BomRow[]; bomNotes: { totals: number; text: string }[];
  rackTotals: RackTotalsRow[]; devices: DeviceRow[]; members: { network: number; group: number; device: number }[];
  cages: CageRow[]; links: LinkRow[]; segments: SegmentRow[]; spans: SpanRow[];
  rolePower: { role: string; power: string }[]; shades: { colour: string }[]; fills: FillRow[];
  waivers: WaiverRow[]; bays: BayRow[]; fittings: FittingRow[]; waived: WaivedRow[];
  siteCounts: { name: string; count: number }[]; siteNotes: { text: string; isChange: number }[]; siteRacks: SiteRackRow[];
  /** One for each row of links. */
  standings: { standing: number }[]; jobs: JobRow[]; jobLinks: { job: number; link: number }[];
}
interface Packed { texts: string[]; tables: Record<string, { columns: string[]; cells: number[] }> }

type Child = Node | string | null | false;
interface View { name: string; title: string; isOffered(): boolean; render(): Child[] }
