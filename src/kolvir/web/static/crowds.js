// Hundreds of tick boxes are sent as one list, which is a third of the size. This makes them tick boxes again.

export function spreadCrowds(root) {
  for (const rest of root.querySelectorAll(".chips > .rest")) {
    const { name, options, dataset } = rest.querySelector("select");
    const chips = [...options].map(({ value, text, selected }) => {
      const [label, input, span] = ["label", "input", "span"].map((tag) => document.createElement(tag));
      Object.assign(input, { type: "checkbox", name, value, checked: selected });
      Object.assign(input.dataset, dataset);
      span.textContent = text;
      label.append(input, span);
      return label;
    });
    rest.replaceWith(...chips);
  }
}

spreadCrowds(document);
