"""The interpreter of the rule language. `engine.interpreter` joins it to the kernel.

- `descriptions`, `amounts`, `conditions` and `effects` turn each node into a function of a `scope`.
- `things` and `built_in` read and write the state, and `history` keeps and matches deeds.
- `verbs` does any verb, through `belongings`, `voting`, `procedure` and `ending`, unless `bars` stop or replace it.
- `acting` and `attempts` take a player's action through its `terms`, or leave it to `motions` and `deciding`.
- `hearing` makes deeds of the events of code, and `definitions` answers its questions.
- `settling` fires what is pending in `events`, `watching` and `starting`, and rings `timers`, `duties` and `elections`.
"""
