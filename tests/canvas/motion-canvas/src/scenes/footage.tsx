import { makeScene2D, Video } from "@motion-canvas/2d";
import { Direction, slideTransition, waitFor } from "@motion-canvas/core";

export default makeScene2D(function* (view) {
  yield view.add(<Video src="/clip.mp4" size={[160, 90]} play />);
  yield* slideTransition(Direction.Left, 0.3);
  yield* waitFor(0.5);
});
