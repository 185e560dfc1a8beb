# Tests an `on enter` that goes to another room and back, `once` with `else`, and `show`, `hide` and `put` across rooms.

character ada "Ada"
character tom "Tom"

room attic "Attic":
    on enter:
        once:
            "I remember that summer."
            go garden
            "The memory fades."
        else:
            "The attic again."

    object sheet "dust sheet"

    object chest "chest" hidden:
        on use:
            if tom in attic:
                tom "You found it."
                put tom away
                hide garden/swing
                show garden/stump
            else:
                "I am alone."

    exit ladder "ladder" to garden

room garden "Garden":
    on enter:
        once:
            tom "Look under the dust sheet."
            hide attic/sheet
            show chest
            put tom in attic
            go attic
        elif not tom in garden:
            "Tom is gone."

    object tom

    object swing "swing"

    object stump "stump" hidden:
        on look:
            "The swing hung here."
            end
