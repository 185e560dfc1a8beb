# The safe's keypad. The code is 4 6 9, and note.story gives it in words.

var safe_open = false
var key: 0..9 = 0       # the key being pressed, for the block `press`
var typed: 0..3 = 0     # how many digits are in
var mistyped = false    # whether any of them was wrong

closeup keypad "The Safe":
    on enter:
        set typed = 0
        set mistyped = false

    #. The keypad's display: a dot for each digit typed so far.
    label display "{typed, select, 0 {– – –} 1 {• – –} 2 {• • –} other {• • •}}"

    # The digits are labels, so that a language can use its own numerals.
    #. A key of the keypad, like the other nine digits. Use the numerals that your readers expect on one.
    label digit_1 "1"
    label digit_2 "2"
    label digit_3 "3"
    label digit_4 "4"
    label digit_5 "5"
    label digit_6 "6"
    label digit_7 "7"
    label digit_8 "8"
    label digit_9 "9"
    label digit_0 "0"

    object key_1 "1":
        on look:
            do look_at_key
        on use:
            set key = 1
            do press

    object key_2 "2":
        on look:
            do look_at_key
        on use:
            set key = 2
            do press

    object key_3 "3":
        on look:
            do look_at_key
        on use:
            set key = 3
            do press

    object key_4 "4":
        on look:
            do look_at_key
        on use:
            set key = 4
            do press

    object key_5 "5":
        on look:
            do look_at_key
        on use:
            set key = 5
            do press

    object key_6 "6":
        on look:
            do look_at_key
        on use:
            set key = 6
            do press

    object key_7 "7":
        on look:
            do look_at_key
        on use:
            set key = 7
            do press

    object key_8 "8":
        on look:
            do look_at_key
        on use:
            set key = 8
            do press

    object key_9 "9":
        on look:
            do look_at_key
        on use:
            set key = 9
            do press

    object key_0 "0":
        on look:
            do look_at_key
        on use:
            set key = 0
            do press

block look_at_key:
    "All ten keys are equally worn. Even the safe is neutral."

block press:
    sound beep
    set typed += 1
    if (typed == 1 and key != 4) or (typed == 2 and key != 6) or (typed == 3 and key != 9):
        set mistyped = true
    set key = 0
    if typed == 3:
        wait 0.4
        if mistyped:
            cycle:
                pasha "Wrong! Not that the hotel takes a view."
                pasha "Wrong! Have you tried the fridge? The burglars always do."
        else:
            sound clunk
            set safe_open = true
            close
            take treaty
            "The peace treaty! It was under the lost umbrellas."
        set typed = 0
        set mistyped = false
