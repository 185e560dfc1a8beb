# The translations are model-translated.
locales:
  - { id: "en_US", description: "English" }
  - { id: "fr_FR", description: "Français" }

lines:

  - en_US: "The Toll"
    fr_FR: "Le Péage"

  - en_US: "Ada"
    fr_FR: "Ada"

  - en_US: "Tom"
    fr_FR: "Tom"

  - en_US: "Gate"
    fr_FR: "Porte"

  - en_US: "A question."
    fr_FR: "Une question."

  - en_US: "Who are you?"
    fr_FR: "Qui êtes-vous ?"

  - en_US: "The gatekeeper."
    fr_FR: "Le portier."

  - en_US: "Can you spare a coin?"
    fr_FR: "Auriez-vous une pièce ?"

  - en_US: "I have {coins, plural, one {# coin} other {# coins}}."
    fr_FR: "J'ai {coins, plural, one {# pièce} other {# pièces}}."

  - en_US: "No more questions."
    fr_FR: "Assez de questions."

  - en_US: "Let me through."
    fr_FR: "Laissez-moi passer."

  - en_US: "I will pay."
    fr_FR: "Je vais payer."

  - en_US: "With what?"
    fr_FR: "Avec quoi ?"

  - en_US: "Never mind."
    fr_FR: "Tant pis."

  - en_US: "Goodbye."
    fr_FR: "Au revoir."

  - en_US: "Mind how you go."
    fr_FR: "Bonne route."

  - en_US: "Town"
    fr_FR: "Ville"

  - en_US: "inn"
    fr_FR: "auberge"
