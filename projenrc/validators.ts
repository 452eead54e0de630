// The schema validators are compiled here.
export {};
