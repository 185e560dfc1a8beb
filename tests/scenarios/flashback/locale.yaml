# The translations are model-translated.
locales:
  - { id: "en_US", description: "English" }
  - { id: "de_DE", description: "Deutsch" }

lines:

  - en_US: "The Attic"
    de_DE: "Der Dachboden"

  - en_US: "Ada"
    de_DE: "Ada"

  - en_US: "Tom"
    de_DE: "Tom"

  - en_US: "Attic"
    de_DE: "Dachboden"

  - en_US: "I remember that summer."
    de_DE: "Ich erinnere mich an jenen Sommer."

  - en_US: "The memory fades."
    de_DE: "Die Erinnerung verblasst."

  - en_US: "The attic again."
    de_DE: "Wieder der Dachboden."

  - en_US: "dust sheet"
    de_DE: "Laken"

  - en_US: "chest"
    de_DE: "Truhe"

  - en_US: "You found it."
    de_DE: "Du hast sie gefunden."

  - en_US: "I am alone."
    de_DE: "Ich bin allein."

  - en_US: "ladder"
    de_DE: "Leiter"

  - en_US: "Garden"
    de_DE: "Garten"

  - en_US: "Look under the dust sheet."
    de_DE: "Sieh unter dem Laken nach."

  - en_US: "Tom is gone."
    de_DE: "Tom ist fort."

  - en_US: "swing"
    de_DE: "Schaukel"

  - en_US: "stump"
    de_DE: "Baumstumpf"

  - en_US: "The swing hung here."
    de_DE: "Hier hing die Schaukel."
