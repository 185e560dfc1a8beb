# Tests operators, precedence, clamping, enums, and how each language writes numbers and ordinals.

character ada "Ada"

var n: -9999999..9999999 = 0
var small: -3..3 = 0
var guests: 0..3 = 0
var mood: calm | cross = calm

block tell:
    "Result: {n}."

block rank:
    "I came {n, selectordinal, one {#st} two {#nd} few {#rd} other {#th}}."

room school "School":
    object sums "sums":
        on use:
            # 14, 20, 3 and 2.
            set n = 2 + 3 * 4
            do tell
            set n = (2 + 3) * 4
            do tell
            set n = 10 - 4 - 3
            do tell
            set n = 100 / 7 % 4
            do tell
            # A remainder is never negative, so -4 and 1. Dividing by zero gives 0.
            set n = -7 / 2
            do tell
            set n = -7 % 2
            do tell
            set n = 5 / (n - 1)
            do tell

    object limits "limits":
        on use:
            set small += 10
            set n = small
            do tell
            set small -= 2 - -8
            set n = small
            do tell

    object logic "logic":
        on use:
            # `and` binds tighter than `or`, and `not` looser than a comparison.
            if mood == calm or n > 0 and n < 0:
                set mood = cross
            elif not n >= 0 and n <= -3 and mood != calm:
                set mood = calm
            "I am {mood, select, calm {calm} other {cross}}."

    object ledger "ledger":
        on use:
            set n = -1234567
            do tell

    object race "race":
        on use:
            set n = 1
            do rank
            set n = 12
            do rank
            set n = 22
            do rank
            set n = 103
            do rank

    object party "party":
        on use:
            "{guests, plural, offset:1 =0 {Nobody} =1 {Tom} one {Tom and # other} other {Tom and # others}} came."
            set guests += 1

    object door "door":
        on use:
            end
