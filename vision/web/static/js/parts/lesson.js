// The hint that teaches: the player works out a pair's third card, feature by feature.

import { fill, h } from "../dom.js";
import { cardPicture } from "./card.js";
import { button } from "./controls.js";
import { icon } from "./icons.js";
import { announce } from "./notices.js";

/** Draws itself. The questions, the right answers and the replies all come from the engine. */
export class Lesson {
  #element = h(".stack.lesson", { tabindex: -1 });
  #lesson = null;
  #learnt = null; // the replies to the right answers so far, once the lesson has begun
  #slip = "";

  /** Its element, which starts afresh when the lesson is another. */
  of(lesson) {
    if (JSON.stringify(lesson) !== JSON.stringify(this.#lesson)) {
      [this.#lesson, this.#learnt, this.#slip] = [lesson, null, ""];
      this.#render();
    }
    return this.#element;
  }

  reset() {
    this.#lesson = null;
  }

  get #step() {
    return this.#lesson.steps[this.#learnt.length];
  }

  #render() {
    const begin = () => this.#advance([], "");
    if (!this.#learnt)
      return fill(
        this.#element,
        button("Teach me the third card", begin, { look: ".small", symbol: "bulb" }),
      );
    const { card, blue, ending } = this.#lesson;
    const choice = ({ label, right, reply }) =>
      button(label, () => this.#advance(right ? [...this.#learnt, reply] : this.#learnt, reply, right), {
        look: ".small",
      });
    fill(
      this.#element,
      this.#learnt.map((line) => h("p.learnt", icon("yes"), line)),
      this.#step
        ? h("fieldset", h("legend", this.#step.question), h(".row.fill", this.#step.choices.map(choice)))
        : h(".completion", cardPicture(card, blue), h("p", h("b", ending))),
      this.#slip && h("p.slip", this.#slip),
    );
  }

  #advance(learnt, reply, right = true) {
    [this.#learnt, this.#slip] = [learnt, right ? "" : reply];
    this.#render();
    announce(right ? `${reply} ${this.#step?.question ?? this.#lesson.ending}` : reply);
    this.#element.lastChild.scrollIntoView({ block: "nearest" });
  }
}
