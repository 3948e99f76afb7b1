// Finding things on the lab's page.

export const openTool = (page, name) =>
  page
    .getByRole("navigation", { name: "Tools" })
    .getByRole("button", { name, exact: true })
    .click();

/** The value and note of a headline figure. */
export const figure = (page, name) => page.locator(`.stats dt:text-is("${name}") + dd`);
