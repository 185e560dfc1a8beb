# The translations are model-translated.
locales:
  - { id: "fr_FR", description: "Français" }
  - { id: "en_US", description: "English" }
  - { id: "de_DE", description: "Deutsch" }
  - { id: "fr_CA", description: "Français (Canada)" }
  - { id: "br_FR", description: "Brezhoneg", fallback: "fr_FR", partial: true }

lines:

  - fr_FR: "Le Four"
    en_US: "The Oven"
    de_DE: "Der Ofen"

  - fr_FR: "Anne"
    en_US: "Anne"
    de_DE: "Anne"

  - fr_FR: "Fournil"
    en_US: "Bakehouse"
    de_DE: "Backstube"

  - fr_FR: "four"
    en_US: "oven"
    de_DE: "Ofen"

  - fr_FR: "porte"
    en_US: "door"
    de_DE: "Tür"

  - fr_FR: "Bonjour."
    en_US: "Hello."
    de_DE: "Guten Tag."
    fr_CA: "Allô."
    br_FR: "Demat."

  # Breton takes this from its declared fallback, not from English.
  - fr_FR: "C'est l'heure du dîner."
    en_US: "It is dinner time."
    de_DE: "Es ist Zeit fürs Abendessen."
    fr_CA: "C'est l'heure du souper."

  # German takes this from English. Canadian French and Breton reach the base first.
  - fr_FR: "Le pain est chaud."
    en_US: "The bread is hot."
    de_DE: TODO

  - fr_FR: "Il reste de la farine."
    en_US: TODO
    de_DE: TODO

  - engine: look_reply
    fr_FR: "Bof."
    br_FR: "Netra a-bouez."

  - engine: talk_reply
    en_US: "Not a word."
    fr_CA: "Pas un mot."
