import { makeScene2D, Rect, Txt } from "@revideo/2d";
import { all, createSignal, makeProject, sequence } from "@revideo/core";

const bars = makeScene2D("bars", function* (view) {
  const lengths = [1300, 1100, 900, 760, 540, 380];
  const grown = lengths.map(() => createSignal(0));
  view.add(<Txt y={-420} text="Tickets closed" fontSize={84} fill="#182033" />);
  for (const [row, width] of grown.entries()) {
    const place = { x: -700, y: -250 + row * 125, offset: [-1, 0] as [number, number] };
    view.add(<Rect {...place} width={width} height={90} radius={14} fill="#3e63dd" />);
  }
  yield* sequence(0.8, ...grown.map((width, row) => width(lengths[row], 2)));
  yield* all(...grown.map((width, row) => width(lengths[5 - row], 4)));
});

export default makeProject({
  scenes: [bars],
  settings: {
    shared: { size: { x: 1920, y: 1080 }, background: "#f6f7fb" },
    rendering: { fps: 30 },
  },
});
