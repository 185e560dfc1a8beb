var open = false
var coins: -2..9 = 3
var mood: calm | cross | glad = cross

character ada "Ada":
    gender female
character tom "Tom":
    gender male
    on receive:
        tom "For me?"

item key "brass key":
    on look:
        "It has {coins, plural, one {# tooth} other {# teeth}}."
item coin "coin"

default knock:
    "Nobody answers."
default use any:
    "They do not fit." @items

hint "Ask Tom." if not has key and shown hall/clock
hint "Try the gate."

block count:
    set coins = (coins + 7 - 1) * 2 / 3 % 9
    set open = coins >= 2 or coins <= -1 or coins != 0 and coins < 8

room hall "Hall":
    on enter:
        once:
            #. She has just come in from the rain.
            "Closed for the night."
    ambient:
        wait 40
        random:
            tom "Hm."
            tom "Ho."
    label sign "{mood, select, calm {QUIET} other {KEEP OUT}}"
    object safe "safe" hidden:
        on use:
            view dial
    object clock "clock":
        on look:
            cycle:
                "Tick."
                "Tock."
        on use:
            cutscene:
                together:
                    animate clock strike
                    animate wave
                    walk tom to middle
                    "It strikes."
                sound bell
                face tom up
                face tom
                camera to gate
                fade out 0.25
                put tom at start
                music off
                ambience off
                fade in 0.75
                camera to player
                music overture
                ambience rain
            show safe
    object tom:
        on talk:
            dialog:
                "The key, please." once if mood == cross:
                    sequence:
                        tom "Take it."
                        tom "You have it."
                    take key
                    give coin to tom
                    set mood = calm
                    do count
                "Come along." if tom in hall and tom has coin:
                    join tom
                    leave
                "Goodbye.":
                    leave
    exit gate "gate" to yard at bench:
        on use key:
            drop key
            hide clock

closeup dial "Dial":
    object knob "knob":
        on use:
            close

room yard "Yard":
    object bell "bell":
        on use:
            put tom in yard at start
            play as tom
            if player == tom:
                "My turn."
            play as ada
            part tom
            put tom away
            "We are done."
            end
