# The translations are model-translated.
locales:
  - { id: "en_US", description: "English" }
  - { id: "ru_RU", description: "Русский" }
  - { id: "pl_PL", description: "Polski" }

lines:

  - en_US: "The Keys"
    ru_RU: "Ключи"
    pl_PL: "Klucze"

  - en_US: "Ada"
    ru_RU: "Ада"
    pl_PL: "Ada"

  - en_US: "Tom"
    ru_RU: "Том"
    pl_PL: "Tom"

  - en_US: "Cook"
    ru_RU: "Кухарка"
    pl_PL: "Kucharka"

  - en_US: "{keys, plural, one {# key} other {# keys}}."
    ru_RU: "{keys, plural, one {# ключ} few {# ключа} many {# ключей} other {# ключа}}."
    pl_PL: "{keys, plural, one {# klucz} few {# klucze} many {# kluczy} other {# klucza}}."

  - en_US: "Hall"
    ru_RU: "Прихожая"
    pl_PL: "Przedpokój"

  - en_US: "I found it."
    ru_RU: "Я {speaker_gender, select, female {нашла} other {нашёл}}."
    pl_PL: "{speaker_gender, select, female {Znalazłam} other {Znalazłem}}."

  - en_US: "Are you ready?"
    ru_RU: "Ты {player_gender, select, female {готова} other {готов}}?"
    pl_PL: "Jesteś {player_gender, select, female {gotowa} other {gotowy}}?"

  - en_US: "Hello."
    ru_RU: "Здравствуйте."
    pl_PL: "Dzień dobry."

  - en_US: "Hello."
    only: tom
    ru_RU: "Привет."
    pl_PL: "Cześć."

  - en_US: "sign"
    ru_RU: "указатель"
    pl_PL: "drogowskaz"

  - en_US: "Right."
    context: "direction"
    ru_RU: "Направо."
    pl_PL: "W prawo."

  - en_US: "Right."
    ru_RU: "Ясно."
    pl_PL: "Jasne."

  - en_US: "window"
    ru_RU: "окно"
    pl_PL: "okno"

  - en_US: "It is open."
    ru_RU: "Оно открыто."
    pl_PL: "Jest otwarte."

  - en_US: "It is open."
    only: hall/door
    ru_RU: "Она открыта."
    pl_PL: "Są otwarte."

  - en_US: "door"
    ru_RU: "дверь"
    pl_PL: "drzwi"

  - en_US: "box"
    ru_RU: "коробка"
    pl_PL: "pudełko"
