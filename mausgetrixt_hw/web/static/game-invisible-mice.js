export default { title: "Invisible Mice", picture: "any-mouse", tab: { words: "goats tab", picture: "goat-1" }, choices: () => ({}), opensAt: () => "/", howTo: () => [] };
