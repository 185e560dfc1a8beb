# Every line of the game, in every language. `dragoman sync` adds new lines from the scripts.
# The French here is model-translated.
locales:   # the first is the language that the scripts are written in
  - { id: "en_US", description: "English" }
  - { id: "fr_FR", description: "Français" }

lines:

  - en_US: "The Locked Study"
    fr_FR: "Le Bureau fermé"

  - en_US: "Sam"
    fr_FR: "Sam"

  - en_US: "Cat"
    fr_FR: "Chat"

  - en_US: "small key"
    fr_FR: "petite clé"

  - en_US: "It smells of fish."
    fr_FR: "Elle sent le poisson."

  - en_US: "Study"
    fr_FR: "Bureau"

  - en_US: "Locked in. Again."
    fr_FR: "La porte est verrouillée. Encore."

  - en_US: "desk"
    fr_FR: "secrétaire"

  - en_US: "It has one drawer."
    fr_FR: "Il a un seul tiroir."

  - en_US: "I found {coins, plural, one {# coin} other {# coins}}."
    fr_FR: "J'ai trouvé {coins, plural, one {# pièce} other {# pièces}}."

  - en_US: "Empty."
    fr_FR: "Vide."

  - en_US: "Have you seen a key?"
    fr_FR: "Tu as vu une clé ?"

  - en_US: "Seeing costs three coins."
    fr_FR: "Voir, c'est trois pièces."

  - en_US: "Here is your money."
    fr_FR: "Voilà ton argent."

  - en_US: "I was sitting on it."
    fr_FR: "J'étais assis dessus."

  - en_US: "Goodbye."
    fr_FR: "Au revoir."

  - en_US: "door"
    fr_FR: "porte"

  - en_US: "It is locked."
    fr_FR: "Elle est fermée à clé."

  - en_US: "Free at last!"
    fr_FR: "Enfin libre !"
