# Tests every staging feature once: sprites, scrolling, cutscenes, two players, close-ups and sound.

character ines "Inès":
    gender female
    on use matches:
        give matches to ines
    on use candle:
        give candle to ines

character bo "Bo":
    gender male
    on use crank:
        give crank to bo
        bo "Leave it to me."

character odo "Odo":
    gender male

var bridge: up | down = up
var code: 0..999 = 0
var unlocked = false
var lit = false

item crank "crank"

item matches "matches"

item candle "candle":
    on use matches:
        drop matches
        drop candle
        take flame
        "The last match. It caught!"

item flame "lit candle"

default kick:
    "That would only hurt my foot."

block out_of_reach:
    "I can't get there with the bridge up."

room shore "Gull Point":
    on enter:
        once:
            cutscene:
                fade out 0
                fade in 1
                together:
                    walk to quay
                    walk bo to behind
                    ines "The ferry is due, and the light is {em}out{/em}."
                camera to door
                wait 1
                camera to player
                face bo ines
                animate bo wave
                bo "Then we light it ourselves."
            join bo

    ambient:
        wait 3
        walk odo to bollard
        odo "Fog is coming."
        wait 2
        walk odo to mooring

    label sign "Gull Point"

    object bo

    object odo:
        on talk:
            dialog:
                "Where is the keeper?" once:
                    odo "Ashore. She left a {color #ffb060}notice{/color} on my hut."
                "Have you got a light?" once:
                    odo "Take my matches."
                    take matches
                "How is the sea?":
                    random:
                        odo "Wet."
                        odo "Wider than yesterday."
                "Goodbye.":
                    leave

    object board "notice":
        on look:
            view notice

    object crate "crate":
        on look:
            cycle:
                "It smells of herring."
                "Something rattles inside."
        on use:
            sequence:
                "Nailed shut."
                "Still nailed shut."
        on kick:
            once:
                take crank
                "A crank fell out."
            else:
                "That would only hurt my foot."

    object winch "winch":
        on use crank:
            if player == bo:
                together:
                    sound ratchet
                    animate winch turn
                drop crank
                set bridge = down
                "The bridge is down."
            else:
                "Too stiff for me. Bo could turn it."

    object drawbridge "bridge"

    object lock "keypad":
        on use:
            if bridge == up:
                do out_of_reach
            else:
                view keypad

    exit door "door":
        on use:
            if bridge == up:
                do out_of_reach
            elif not unlocked:
                "Locked."
            else:
                once:
                    cutscene:
                        fade out
                        take candle
                        "Someone left a candle on the stairs."
                        go lantern
                        put bo in lantern at landing
                        fade in
                        walk bo to window
                        bo "I can see the ferry!"
                else:
                    go lantern

room lantern "Lantern room":
    object lamp "lamp":
        on use flame:
            drop flame
            set lit = true
            animate wave
            "There. Come home safely."
            end

    exit stairs "stairs" to shore at doorstep

closeup notice "notice":
    label text "To whoever tends the light:\nI have gone ashore to have a tooth pulled. The winch is stiff and the stairs are dark. The door opens to {color #a02838}312{/color}. Please do not feed the gulls, whatever they tell you."

closeup keypad "keypad":
    label display "{code}"
    label one_cap "1"
    label two_cap "2"
    label three_cap "3"
    label open_cap "Open"

    object one "1":
        on use:
            set code = code % 100 * 10 + 1

    object two "2":
        on use:
            set code = code % 100 * 10 + 2

    object three "3":
        on use:
            set code = code % 100 * 10 + 3

    object open "Open":
        on use:
            if code == 312:
                sound chime
                set unlocked = true
                close
                "The lock clicked."
            else:
                "Not {code}, then."
                set code = 0
