character ada "Ada"

character bo "Bo"

item ticket "ticket"

item key "brass key"

room quay "Quay":
    on enter:
        take ticket
        take key
        "The {em}last{/em} ferry leaves at 9, and my {color #7fe0c4}ticket{/color} is still wet from the rain."

    label sign "Ferry"

    object board "notice board"

    object bo:
        on talk:
            dialog:
                "Is this the ferry to Oslo?":
                    leave
                "I have a ticket, but it fell into the harbour this morning, and I am afraid that nobody can read the date on it any more.":
                    leave
                "Goodbye.":
                    leave
