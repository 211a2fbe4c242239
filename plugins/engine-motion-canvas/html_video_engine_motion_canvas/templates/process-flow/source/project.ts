import { makeProject } from "@motion-canvas/core";
import flow from "./flow?scene";
import "./fonts.css";

export default makeProject({ scenes: [flow] });
