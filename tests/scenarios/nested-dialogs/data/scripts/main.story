# Tests nested dialogs: used-up options, a `once` that gives a coin, `leave`, and a conditional `go`.

character ada "Ada"
character tom "Tom"

var coins: 0..9 = 0

room gate "Gate":
    object tom:
        on talk:
            dialog:
                "A question.":
                    dialog:
                        "Who are you?" once:
                            tom "The gatekeeper."
                        "Can you spare a coin?" once:
                            set coins += 1
                            "I have {coins, plural, one {# coin} other {# coins}}."
                    tom "No more questions."
                "Let me through.":
                    dialog:
                        "I will pay.":
                            if coins > 0:
                                go town
                            else:
                                tom "With what?"
                        "Never mind.":
                            leave
                "Goodbye.":
                    leave
            tom "Mind how you go."

room town "Town":
    on enter:
        "I have {coins, plural, one {# coin} other {# coins}}."

    object inn "inn":
        on use:
            end
