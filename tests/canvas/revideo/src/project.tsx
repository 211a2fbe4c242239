import { Audio, Img, makeScene2D, Rect, Txt, Video } from "@revideo/2d";
import * as core from "@revideo/core";
import "./global.css";
import picture from "./green.png";
import tone from "./tone.wav";

const counter = makeScene2D("counter", function* (view) {
  const count = core.createSignal(0);
  const label = core.createRef<Txt>();
  yield view.add(
    <>
      <Rect x={-140} y={-70} size={40} fill={core.useScene().variables.get("fill", "#000")} />
      <Img x={140} y={-70} size={40} src={picture} />
      <Txt ref={label} text="0" fill="white" fontFamily="Sample" />
    </>,
  );
  // Bound here, since Revideo's own loop drops text that is bound in a prop.
  label().text(() => count().toFixed(0));
  yield* count(100, 0.48, core.linear);
  yield view.add(<Audio src={tone} play volume={2} />);
  yield* core.waitFor(0.22);
});

const footage = makeScene2D("footage", function* (view) {
  yield view.add(<Video src="/clip.mp4" size={[160, 90]} play />);
  yield* core.slideTransition(core.Direction.Left, 0.3);
  yield* core.waitFor(0.5);
});

export default core.makeProject({
  scenes: [counter, footage],
  variables: { fill: "#ff0000" },
  settings: { shared: { size: { x: 320, y: 180 }, background: "#0000ff" }, rendering: { fps: 20 } },
});
