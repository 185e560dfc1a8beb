# Tests one line with several translations: by gender, by `only`, by context and by plural form.

character ada "Ada":
    gender female

character tom "Tom":
    gender male

character cook "Cook":
    gender female

var keys: 0..22 = 0

block count:
    "{keys, plural, one {# key} other {# keys}}."

room hall "Hall":
    on enter:
        join tom

    object tom

    object cook:
        on talk:
            ada "I found it."
            tom "I found it."
            cook "Are you ready?"
            ada "Hello."
            tom "Hello."

    object sign "sign":
        on look:
            "Right." @direction
            "Right."

    object window "window":
        on look:
            "It is open."

    object door "door":
        on look:
            "It is open."
        on use:
            end

    object box "box":
        on use:
            set keys = 1
            do count
            set keys = 2
            do count
            set keys = 5
            do count
            set keys = 22
            do count
