id: org.example.lighthouse
title: "The Lighthouse"
size: [320, 180]
pixel_art: true
start: { room: shore, player: ines }
verbs: { kick: "Kick" }
theme: { panel: "#14283a", text: "#fdf0d5", accent: "#7fe0c4", text_size: 30, corner: 2 }
title_screen: { background: images/title.png, music: theme }

characters:
  ines:
    image: images/ines.png
    grid: [6, 3]
    color: "#ffd873"
    speed: 70
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 4 }
      idle_up: { frames: [3] }
      talk: { frames: [2, 0], fps: 6 }
      wave: { frames: [4, 5, 4, 5], fps: 5 }
      walk_right: { frames: [6, 7, 8, 9], fps: 8 }
      walk_up: { frames: [10, 11, 12, 13], fps: 8 }
      walk_down: { frames: [14, 15, 16, 17], fps: 8 }
  bo:
    image: images/bo.png
    grid: [6, 3]
    color: "#9fe8d4"
    speed: 70
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 4 }
      idle_up: { frames: [3] }
      talk: { frames: [2, 0], fps: 6 }
      wave: { frames: [4, 5, 4, 5], fps: 5 }
      walk_right: { frames: [6, 7, 8, 9], fps: 8 }
      walk_up: { frames: [10, 11, 12, 13], fps: 8 }
      walk_down: { frames: [14, 15, 16, 17], fps: 8 }
  odo:
    image: images/odo.png
    grid: [6, 3]
    color: "#c4d4ff"
    speed: 30
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 4 }
      idle_up: { frames: [3] }
      talk: { frames: [2, 0], fps: 6 }
      wave: { frames: [4, 5, 4, 5], fps: 5 }
      walk_right: { frames: [6, 7, 8, 9], fps: 8 }
      walk_up: { frames: [10, 11, 12, 13], fps: 8 }
      walk_down: { frames: [14, 15, 16, 17], fps: 8 }

items:
  crank: { image: images/crank.png }
  matches: { image: images/matches.png }
  candle: { image: images/candle.png }
  flame: { image: images/flame.png }
