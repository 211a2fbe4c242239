import { makeProject } from "@motion-canvas/core";
import "./global.css";
import counter from "./scenes/counter?scene";
import footage from "./scenes/footage?scene";
import audio from "./tone.wav";

export default makeProject({ scenes: [counter, footage], audio, variables: { fill: "#ff0000" } });
