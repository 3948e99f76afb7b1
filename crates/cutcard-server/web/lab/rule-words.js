// A rule's key and value, as the editor words them.

import { RULE_GROUPS } from "../components/rule-fields.js";

const FIELDS = RULE_GROUPS.flatMap(({ fields }) => fields);

/** @param {string} rule */
const fieldOf = (rule) => FIELDS.find(({ key }) => key === rule);

/** @param {string} rule */
export const ruleLabel = (rule) => fieldOf(rule)?.label ?? rule;

/** @param {string} rule @param {string} value */
export const valueLabel = (rule, value) =>
  fieldOf(rule)?.options?.find(([known]) => `${known}` === value)?.[1] ??
  { true: "Yes", false: "No" }[value] ??
  value;
