# The code of the safe, in words. The player has to read it, so the translation carries the puzzle.

var note_read = false

closeup note "The Manager's Note":
    on enter:
        once:
            set note_read = true
            "Three sentences, three digits. Burglars here are expected to do sums."

    label heading "Code for the safe (SECRET)"
    #. PUZZLE: the first digit is 4 (five less one). Write the numbers as words, and do not give the answer.
    label first "First, our stars. We had five, but the inspector tried the soup and took one back."
    #. PUZZLE: the second digit is 6 (three and three). Write the numbers as words, and do not give the answer.
    label second "Next, my cats. Three sleep on my bed, and three more sleep on me."
    #. PUZZLE: the third digit is 9 (seven and two). Write the numbers as words, and do not give the answer.
    label third "Last, the cooks who have resigned. Seven by Monday, and then another two."
