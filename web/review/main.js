/** The page of `flowdeck review`. It shows what the server gives it, and decides no mark. */

import "./styles/review.css";
import { ClassView } from "./class-view.js";
import { Desk } from "./desk.js";
import { GradesView } from "./grades-view.js";
import { GroupsView } from "./groups-view.js";
import { listenForKeys } from "./keys.js";
import { StudentView } from "./student-view.js";

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => (document.body.dataset.mdColorScheme = systemIsDark.matches ? "slate" : "default");
systemIsDark.addEventListener("change", followSystem);
followSystem();

const desk = new Desk();
const student = new StudentView(desk);
desk.views = { class: new ClassView(desk), student, groups: new GroupsView(desk), grades: new GradesView(desk) };
listenForKeys(desk);

const follow = () => desk.move(() => desk.refresh());
desk.run(() => desk.readList().then(() => student.comments.recover()));
follow();
addEventListener("hashchange", follow);
document.addEventListener("visibilitychange", () => document.hidden || desk.run(() => desk.refresh()));
