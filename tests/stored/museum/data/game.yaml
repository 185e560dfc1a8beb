# A game with every operation and every key of format 1, each with a value of its own.
id: org.example.museum
title: "Night at the Depot"
version: "2.3.4"
icon: images/icon.png
size: [320, 180]
pixel_art: true
hints: written
start: { room: hall, player: ada }
verbs: { knock: "Knock", look: "Study" }
theme: { panel: "#102030", text: "#f0e0d0", accent: "#ff8040", text_size: 30, corner: 7 }
title_screen: { background: images/title.png, music: overture }
characters:
  ada:
    image: images/ada.png
    grid: [2, 1]
    animations: { idle: { frames: [0], fps: 3 }, wave: { frames: [1, 0], fps: 4 } }
    color: "#a0ffa0"
    speed: 40
items:
  key: { image: images/key.png }
