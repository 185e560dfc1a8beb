# Edit this file while the game runs: it reloads when you save.
# Whatever has no art is drawn as a placeholder. Rooms get theirs in data/rooms/ID.yaml.

character sam "Sam"

character cat "Cat"

var coins: 0..9 = 0

item key "small key":
    on look:
        "It smells of fish."

room study "Study":
    on enter:
        "Locked in. Again."

    object desk "desk":
        on look:
            "It has one drawer."
        on use:
            once:
                set coins = 3
                #. Notes like this one reach the translator.
                "I found {coins, plural, one {# coin} other {# coins}}."
            else:
                "Empty."

    object cat:
        on talk:
            dialog:
                "Have you seen a key?" if not has key:
                    cat "Seeing costs three coins."
                "Here is your money." if coins >= 3:
                    set coins = coins - 3
                    take key
                    cat "I was sitting on it."
                "Goodbye.":
                    leave

    object door "door":
        on use:
            "It is locked."
        on use key:
            "Free at last!"
            end
