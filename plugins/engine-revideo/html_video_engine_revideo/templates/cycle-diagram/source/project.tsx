import { addSlide, colors, fitAlike, paceFor, themed } from "html-video:slide";
import * as two from "@revideo/2d";
import { all, easeOutBack, makeProject, useScene, Vector2, waitFor } from "@revideo/core";
import "./fonts.css";

const { Circle, Node, Txt } = two;

type Stage = { label: string; detail?: string | null };
type Box = { x: number; y: number; width: number; height: number };

const GAP = 64;

/** The ring goes beside the list, or above it in a tall frame. */
function arrange(area: Box) {
  if (area.height > area.width) {
    const diameter = area.height * 0.44;
    const list = { ...area, y: area.y + diameter + GAP, height: area.height - diameter - GAP };
    return { diameter, centre: new Vector2(0, area.y + diameter / 2), list };
  }
  const isWide = area.width > 1.8 * area.height;
  const diameter = Math.min(area.height, area.width * 0.48);
  const left = area.x + (isWide ? 80 : 0);
  const x = left + diameter + (isWide ? 2.5 : 0.75) * GAP;
  const list = { ...area, x, width: area.x + area.width - x };
  return { diameter, centre: new Vector2(left + diameter / 2, area.y + area.height / 2), list };
}

function makeBadges(count: number, size: number) {
  const numbers = Array.from({ length: count }, (_, index) => `${index + 1}`);
  const style = { size: Math.round(size * 0.46), weight: 700, fill: colors.background };
  return fitAlike(numbers, size, size, style).map(
    ({ props }) =>
      (
        <Circle size={size} fill={colors.accentText}>
          <Txt {...props} />
        </Circle>
      ) as two.Circle,
  );
}

function makeRing(count: number, diameter: number, name: string) {
  const badge = Math.min(100, diameter * 0.17);
  const radius = (diameter - badge) / 2;
  const clearance = ((badge / 2 + 14) / radius) * (180 / Math.PI);
  const angleOf = (index: number) => (360 * index) / count - 90;
  const stops = makeBadges(count, badge).map((stop, index) =>
    stop.position(Vector2.fromDegrees(angleOf(index)).scale(radius)).fill(colors.neutral),
  );
  const arc = (index: number) => ({
    size: 2 * radius,
    startAngle: angleOf(index) + clearance,
    endAngle: angleOf(index + 1) - clearance,
    lineWidth: 6,
  });
  const tracks = stops.map((_, index) => <Circle {...arc(index)} stroke={colors.rule} />);
  const arrows = stops.map(
    (_, index) =>
      (
        <Circle {...arc(index)} stroke={colors.accent} endArrow arrowSize={16} end={0} />
      ) as two.Circle,
  );
  const [title] = fitAlike([name], radius * 1.05, radius * 0.8, { size: 52, isDisplay: true });
  const node = (
    <Node opacity={0}>
      {[...tracks, ...arrows, ...stops]}
      <Txt {...title.props} textAlign="center" />
    </Node>
  );
  return { node, stops, tracks, arrows };
}

function makeRows(stages: Stage[], list: Box) {
  const pitch = Math.min(list.height / stages.length, 180);
  const [indent, room] = [76, pitch - 20];
  const width = list.width - indent;
  const labels = fitAlike(
    stages.map((stage) => stage.label),
    width,
    room * 0.55,
    {
      size: 50,
      isDisplay: true,
    },
  );
  const left = room - Math.max(...labels.map((label) => label.height));
  const details = fitAlike(
    stages.map((stage) => stage.detail ?? ""),
    width,
    left,
    {
      size: Math.min(36, Math.round(labels[0].props.fontSize * 0.75)),
      fill: colors.muted,
    },
  );
  const tallest = Math.max(...labels.map((label, index) => label.height + details[index].height));
  const top = list.y + (list.height - pitch * (stages.length - 1) - tallest) / 2;
  return makeBadges(stages.length, 52).map((badge, index) => (
    <Node x={list.x + 24} y={top + index * pitch} opacity={0}>
      {badge.position([26, labels[index].props.lineHeight / 2])}
      <Txt {...labels[index].props} offset={-1} x={indent} />
      <Txt {...details[index].props} offset={-1} x={indent} y={labels[index].height + 4} />
    </Node>
  ));
}

const readingTime = ({ label, detail }: Stage) => 0.4 + (label.length + (detail?.length ?? 0)) / 40;

const cycle = two.makeScene2D("cycle", function* (view) {
  yield themed;
  const { variables } = useScene();
  const stages = variables.get<Stage[]>("stages", [])();
  const { heading, area } = addSlide(view, two);
  const { diameter, centre, list } = arrange(area);
  const ring = makeRing(stages.length, diameter, variables.get("center", "")());
  const rows = makeRows(stages, list);
  yield view.add([ring.node.position(centre), ...rows]);

  const pace = paceFor(stages.reduce((sum, stage) => sum + 1.1 + readingTime(stage), 2.1));
  yield* all(heading.opacity(1, 0.6 * pace), ring.node.opacity(1, 0.6 * pace));
  for (const [index, row] of rows.entries()) {
    const stop = ring.stops[index];
    yield* all(
      stop.fill(colors.accentText, 0.3 * pace),
      stop.scale(1.16, 0.5 * pace, easeOutBack),
      row.opacity(1, 0.5 * pace),
      row.x(list.x, 0.5 * pace),
    );
    yield* waitFor(readingTime(stages[index]) * pace);
    yield* all(
      ring.arrows[index].end(1, 0.6 * pace),
      ring.tracks[index].opacity(0, 0.6 * pace),
      stop.scale(1, 0.6 * pace),
    );
  }
  yield* waitFor(1.5 * pace);
});

export default makeProject({ scenes: [cycle] });
