# Every line of the game, in every language. `dragoman sync` adds new lines from the scripts.
# The French here is model-translated.
locales:   # the first is the language that the scripts are written in
  - { id: "en_US", description: "English" }
  - { id: "fr_FR", description: "Français" }

lines:

  - en_US: "The Locked Study"
    line_id: "xttxfqwzb"
    where: "game, title"
    fr_FR: "Le Bureau fermé"

  - en_US: "Sam"
    line_id: "psbgtbf9j"
    where: "character/sam, name"
    fr_FR: "Sam"

  - en_US: "Cat"
    line_id: "wcvcjjbhm"
    where: "character/cat, name"
    fr_FR: "Chat"

  - en_US: "small key"
    line_id: "x4wtkxps4"
    where: "item/key, name"
    fr_FR: "petite clé"

  - en_US: "It smells of fish."
    line_id: "tfnmzzkn8"
    where: "item/key, Sam"
    fr_FR: "Elle sent le poisson."

  - en_US: "Study"
    line_id: "hg4z7f7c9"
    where: "study, name"
    fr_FR: "Bureau"

  - en_US: "Locked in. Again."
    line_id: "nbskq2pty"
    where: "study, Sam"
    fr_FR: "La porte est verrouillée. Encore."

  - en_US: "desk"
    line_id: "fqqfftv6n"
    where: "study/desk, name"
    fr_FR: "secrétaire"

  - en_US: "It has one drawer."
    line_id: "f2m55km7c"
    where: "study/desk, Sam"
    fr_FR: "Il a un seul tiroir."

  - en_US: "I found {coins, plural, one {# coin} other {# coins}}."
    line_id: "qq63nd2sq"
    where: "study/desk, Sam"
    note: "Notes like this one reach the translator."
    fr_FR: "J'ai trouvé {coins, plural, one {# pièce} other {# pièces}}."

  - en_US: "Empty."
    line_id: "q6hdr248q"
    where: "study/desk, Sam"
    fr_FR: "Vide."

  - en_US: "Have you seen a key?"
    line_id: "d359dndcf"
    where: "study/cat, Sam (choice)"
    fr_FR: "Tu as vu une clé ?"

  - en_US: "Seeing costs three coins."
    line_id: "p8j7b337s"
    where: "study/cat, Cat"
    fr_FR: "Voir, c'est trois pièces."

  - en_US: "Here is your money."
    line_id: "kx8m4xmnb"
    where: "study/cat, Sam (choice)"
    fr_FR: "Voilà ton argent."

  - en_US: "I was sitting on it."
    line_id: "zr2pg9tps"
    where: "study/cat, Cat"
    fr_FR: "J'étais assis dessus."

  - en_US: "Goodbye."
    line_id: "yk5fgrntq"
    where: "study/cat, Sam (choice)"
    fr_FR: "Au revoir."

  - en_US: "door"
    line_id: "nxt88jcpd"
    where: "study/door, name"
    fr_FR: "porte"

  - en_US: "It is locked."
    line_id: "kwgjwsmc8"
    where: "study/door, Sam"
    fr_FR: "Elle est fermée à clé."

  - en_US: "Free at last!"
    line_id: "xf4mscd27"
    where: "study/door, Sam"
    fr_FR: "Enfin libre !"
