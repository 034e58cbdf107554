// A TOML value. It is declared here because a JSDoc comment cannot hold a type that refers to itself.
export type Value = string | number | boolean | Value[] | { [key: string]: Value };
