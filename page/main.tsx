import { render } from "preact";

import { takeChanges } from "./data/catalogue";
import { followChanges } from "./data/source";
import "./page.css";
import { App } from "./ui/app";

void followChanges(takeChanges);
render(<App />, document.getElementById("page") as HTMLElement);
