import { Img, makeScene2D, Rect, Txt } from "@motion-canvas/2d";
import { createSignal, linear, useScene, waitUntil } from "@motion-canvas/core";
import picture from "../green.png";

export default makeScene2D(function* (view) {
  const count = createSignal(0);
  view.add(
    <>
      <Rect x={-140} y={-70} size={40} fill={useScene().variables.get("fill", "#000")} />
      <Img x={140} y={-70} size={40} src={picture} />
      <Txt text={() => count().toFixed(0)} fill="white" fontFamily="Sample" />
    </>,
  );
  yield* count(100, 0.5, linear);
  yield* waitUntil("next");
});
