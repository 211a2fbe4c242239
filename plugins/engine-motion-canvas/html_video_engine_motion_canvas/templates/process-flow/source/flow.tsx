import { addSlide, colors, fitAlike, fitText, paceFor, themed } from "html-video:slide";
import * as two from "@motion-canvas/2d";
import { all, Color, easeOutCubic, useScene, Vector2, waitFor } from "@motion-canvas/core";

const { Circle, Line, Node, Rect, Txt } = two;

type Step = { label: string; detail?: string | null };
type Box = { x: number; y: number; width: number; height: number };

const GAP = 76;
const PADDING = 32;
const BADGE = 56;

/** A row, a column or a snake, so that each card is next to the one before. */
function arrange(count: number, area: Box) {
  const aspect = area.width / area.height;
  const wide = count <= 4 ? count : 3;
  const columns = aspect > 1.8 ? wide : aspect > 0.9 && count > 3 ? 2 : 1;
  const rows = Math.ceil(count / columns);
  const gap = rows > 2 ? GAP * 0.75 : GAP;
  const width = (area.width - gap * (columns - 1)) / columns;
  const height = Math.min((area.height - gap * (rows - 1)) / rows, columns > 1 ? 400 : 240);
  const centres = Array.from({ length: count }, (_, index) => {
    const row = Math.floor(index / columns);
    const column = row % 2 ? columns - 1 - (index % columns) : index % columns;
    return new Vector2(
      (column - (columns - 1) / 2) * (width + gap),
      area.y + area.height / 2 + (row - (rows - 1) / 2) * (height + gap),
    );
  });
  return { size: new Vector2(width, height), centres };
}

function makeCards(steps: Step[], size: Vector2, centres: Vector2[]) {
  const isStacked = size.height > 300;
  const padding = Math.min(PADDING, size.height * 0.13);
  const corner = size.scale(-0.5).add(padding);
  const start = corner.add(isStacked ? [0, BADGE + 28] : [BADGE + 24, 0]);
  const room = size.scale(0.5).sub(padding).sub(start);
  const labels = fitAlike(
    steps.map((step) => step.label),
    room.x,
    room.y * 0.5,
    {
      size: 50,
      isDisplay: true,
    },
  );
  const labelHeight = Math.max(...labels.map((label) => label.height)) + 8;
  const details = fitAlike(
    steps.map((step) => step.detail ?? ""),
    room.x,
    room.y - labelHeight,
    {
      size: 35,
      fill: colors.muted,
    },
  );
  const surface = Color.lerp(colors.background, colors.rule, 0.4);
  return steps.map((_, index) => {
    const top = isStacked ? start.y : -(labels[index].height + details[index].height + 8) / 2;
    const number = fitText(`${index + 1}`, BADGE, BADGE, { size: 30, weight: 700 });
    return (
      <Rect
        position={centres[index]}
        size={size}
        radius={22}
        fill={surface}
        lineWidth={3}
        stroke={colors.accent}
        opacity={0}
      >
        <Circle
          x={corner.x + BADGE / 2}
          y={isStacked ? corner.y + BADGE / 2 : 0}
          size={BADGE}
          fill={colors.accentText}
        >
          <Txt {...number.props} fill={colors.background} />
        </Circle>
        <Txt {...labels[index].props} offset={-1} x={start.x} y={top} />
        <Txt {...details[index].props} offset={-1} x={start.x} y={top + labels[index].height + 8} />
      </Rect>
    ) as two.Rect;
  });
}

function makeArrow(from: Vector2, to: Vector2, size: Vector2) {
  const reach = to.sub(from).normalized.mul(size.scale(0.5).add(12));
  const points = [from.add(reach), to.sub(reach)];
  return (
    <Line points={points} stroke={colors.accent} lineWidth={5} endArrow arrowSize={14} end={0} />
  ) as two.Line;
}

const readingTime = ({ label, detail }: Step) => 0.6 + (label.length + (detail?.length ?? 0)) / 40;

export default two.makeScene2D(function* (view) {
  yield themed;
  const steps = useScene().variables.get<Step[]>("steps", [])();
  const { heading, area } = addSlide(view, two);
  const { size, centres } = arrange(steps.length, area);
  const cards = makeCards(steps, size, centres);
  const arrows = centres.slice(1).map((centre, index) => makeArrow(centres[index], centre, size));
  yield view.add(<Node>{[...arrows, ...cards]}</Node>);

  const pace = paceFor(steps.reduce((sum, step) => sum + 0.9 + readingTime(step), 2.1));
  yield* heading.opacity(1, 0.6 * pace);
  for (const [index, card] of cards.entries()) {
    card.scale(0.94);
    yield* all(card.opacity(1, 0.4 * pace), card.scale(1, 0.5 * pace, easeOutCubic));
    yield* waitFor(readingTime(steps[index]) * pace);
    const arrow = arrows[index];
    yield* arrow
      ? all(arrow.end(1, 0.4 * pace), card.stroke(colors.rule, 0.4 * pace))
      : waitFor(1.9 * pace);
  }
});
