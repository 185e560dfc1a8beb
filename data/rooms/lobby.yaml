background: images/lobby.png
size: [1280, 720]
ambience: indoors
walk:
  - [[70, 545], [1210, 545], [1210, 630], [70, 630]]
spots:
  start: [150, 580]
  kitchen_door: [790, 550]
  stairs: [980, 550]
  terrace_door: [1160, 560]
layers:
  - { image: images/lobby-front.png, at: [0, 540], depth: 720 }
objects:
  pasha: { at: [452, 361], face: right, stand: [670, 595] }
  front: { area: [[14, 250], [85, 200], [156, 250], [156, 526], [14, 526]], stand: [100, 560] }
  medal:
    image: images/lobby-medal.png
    at: [497, 356]
    area: [[497, 354], [543, 354], [543, 418], [497, 418]]
    stand: [660, 595]
  safe:
    image: images/lobby-safe.png
    at: [170, 370]
    grid: [2, 1]
    animations:
      idle: { frames: [0] }
      open: { frames: [1] }
    states:
      - { when: safe_open, animation: open }
    stand: [120, 570]
  portraits: { area: [[526, 126], [754, 126], [754, 220], [718, 252], [526, 252]], stand: [640, 600] }
  line: { area: [[612, 270], [668, 270], [668, 515], [612, 515]], stand: [740, 590] }
  coil:
    image: images/lobby-coil.png
    at: [598, 516]
    area: [[598, 518], [696, 518], [696, 572], [598, 572]]
    depth: 540
    stand: [740, 580]
  kitchen_door: { area: [[714, 280], [760, 224], [820, 224], [866, 280], [866, 520], [714, 520]], stand: [790, 550] }
  stairs: { area: [[905, 260], [980, 202], [1055, 260], [1055, 525], [905, 525]], stand: [980, 550] }
  terrace_door: { area: [[1102, 240], [1175, 198], [1248, 240], [1248, 525], [1102, 525]], stand: [1160, 560] }
labels:
  incidents: { at: [848, 90], size: [260, 86], text_size: 26, color: "#f7ecd4" }
