# The translations are model-translated.
locales:
  - { id: "en_US", description: "English" }
  - { id: "fr_FR", description: "Français" }
  - { id: "de_DE", description: "Deutsch" }
  - { id: "hi_IN", description: "हिन्दी", partial: true }
  - { id: "ar_EG", description: "العربية", partial: true }

lines:

  - en_US: "Sums"
    fr_FR: "Calculs"
    de_DE: "Rechnen"

  - en_US: "Ada"
    fr_FR: "Ada"
    de_DE: "Ada"

  - en_US: "Result: {n}."
    fr_FR: "Résultat : {n}."
    de_DE: "Ergebnis: {n}."
    hi_IN: "परिणाम: {n}।"
    ar_EG: "النتيجة: {n}."

  - en_US: "I came {n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}."
    fr_FR: "J'ai fini {n, selectordinal, one {#re} other {#e}}."
    de_DE: "Ich wurde {n}."

  - en_US: "School"
    fr_FR: "École"
    de_DE: "Schule"

  - en_US: "sums"
    fr_FR: "calculs"
    de_DE: "Aufgaben"

  - en_US: "limits"
    fr_FR: "limites"
    de_DE: "Grenzen"

  - en_US: "logic"
    fr_FR: "logique"
    de_DE: "Logik"

  - en_US: "I am {mood, select, calm {calm} other {cross}}."
    fr_FR: "Je suis {mood, select, calm {calme} other {fâchée}}."
    de_DE: "Ich bin {mood, select, calm {ruhig} other {verärgert}}."

  - en_US: "ledger"
    fr_FR: "registre"
    de_DE: "Kassenbuch"

  - en_US: "race"
    fr_FR: "course"
    de_DE: "Rennen"

  - en_US: "party"
    fr_FR: "fête"
    de_DE: "Feier"

  - en_US: "{guests, plural, offset:1 =0 {Nobody} =1 {Tom} one {Tom and # other} other {Tom and # others}} came."
    fr_FR: "{guests, plural, offset:1 =0 {Personne n'est venu} =1 {Tom est venu} one {Tom et # autre sont venus} other {Tom et # autres sont venus}}."
    de_DE: "{guests, plural, offset:1 =0 {Niemand kam} =1 {Tom kam} one {Tom und # weiterer kamen} other {Tom und # weitere kamen}}."

  - en_US: "door"
    fr_FR: "porte"
    de_DE: "Tür"
