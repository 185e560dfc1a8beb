id: org.dragoman.in_other_words
title: "In Other Words"
icon: images/icon.png
size: [1280, 720]
start: { room: quay, player: mira }
theme: { panel: "#1b1f3b", text: "#f7ecd4", accent: "#ffc857" }
title_screen: { background: images/title.png, music: theme }

# Each idle repeats its first cell to space out the blinks. The lengths differ so that nobody blinks in step.
characters:
  mira:
    image: images/mira.png
    grid: [7, 2]
    color: "#ffe3a3"
    speed: 300
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 6 }
      talk: { frames: [2, 3, 2, 3, 2, 3, 2, 3, 4, 4, 3], fps: 7 }
      walk: { frames: [8, 9, 10, 11, 12, 13], fps: 11 }
      reach: { frames: [5, 6, 7, 7, 7, 6, 5], fps: 12 }
  osman:
    image: images/osman.png
    grid: [7, 2]
    color: "#b8e2ff"
    speed: 270
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 6 }
      talk: { frames: [2, 3, 4, 3, 2, 4, 3], fps: 6 }
      walk: { frames: [8, 9, 10, 11, 12, 13], fps: 11 }
      reach: { frames: [5, 6, 7, 7, 7, 6, 5], fps: 12 }
  duchess:
    image: images/duchess.png
    grid: [5, 1]
    color: "#f0c4ff"
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 6 }
      talk: { frames: [2, 3, 2, 3, 2, 3, 4, 4, 3], fps: 6 }
  admiral:
    image: images/admiral.png
    grid: [6, 2]
    color: "#ffd9c4"
    speed: 240
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 6 }
      talk: { frames: [2, 3, 2, 3, 4, 2, 3], fps: 7 }
      walk: { frames: [6, 7, 8, 9, 10, 11], fps: 12 }
  pasha:
    image: images/pasha.png
    grid: [5, 1]
    color: "#b9f5b0"
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 6 }
      talk: { frames: [2, 3, 2, 3, 2, 3, 2, 3, 4, 4, 3], fps: 8 }

items:
  dictionary: { image: images/item-dictionary.png }
  drafts: { image: images/item-drafts.png }
  border: { image: images/item-border.png }
  magnet: { image: images/item-magnet.png }
  tackle: { image: images/item-tackle.png }
  tea: { image: images/item-tea.png }
  treaty: { image: images/item-treaty.png }
  logbook: { image: images/item-logbook.png }
  medals: { image: images/item-medals.png }
