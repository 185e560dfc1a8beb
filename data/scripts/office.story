room office "The Ticket Office":
    object pasha:
        on look:
            "He repeats what people say, for a living. A colleague."
        on talk:
            if not pasha_fed:
                #. Pasha is a parrot. Start with a parrot's cry in your language.
                pasha "Squawk! Closed for lunch!"
                mira "It's nearly eight in the evening."
                #. Keep the {em} tags around the stressed word.
                pasha "And {em}still{/em} no lunch!"
            else:
                pasha "Next, please!"
                dialog:
                    "How did a parrot get this job?" once:
                        pasha "Same answer to every question. Top of the class."
                    "One ticket, please." if coins >= 3 and not has ticket:
                        set coins = coins - 3
                        take ticket
                        pasha "Wet coins again. Here's your ticket."
                    "Can I pay in compliments?" if coins < 3 and not has ticket:
                        pasha "Three coins. Go and make a wish at the fountain."
                        #. She gives in and agrees.
                        mira "Fine." @agreement
                    "Goodbye.":
                        #. He parrots her.
                        pasha "Goodbye! Goodbye!"
                        leave
        on use simit:
            drop simit
            set pasha_fed = true
            pasha "Sesame! We're open!"

    object timetable "timetable":
        on look:
            "Every boat is crossed out but the eight o'clock."

    object clock "clock":
        on look:
            "Five to eight. Judging by the dust, it often is."

    object door "way out":
        on look:
            "The same door, in back-translation."
        on use:
            go quay at door
