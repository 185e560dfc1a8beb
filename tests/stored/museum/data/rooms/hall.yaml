background: images/hall.png
size: [400, 180]
walk: [[[10, 120], [390, 120], [390, 175], [10, 175]]]
holes: [[[180, 130], [210, 130], [210, 150], [180, 150]]]
areas:
  - when: open
    walk: [[[330, 100], [380, 100], [380, 125]]]
    holes: [[[20, 160], [30, 160], [30, 170]]]
spots: { start: [40, 150], middle: [150, 160] }
scale: { 120: 0.8, 175: 1.1 }
layers:
  - { image: images/key.png, at: [90, 12], parallax: 0.5, depth: 31 }
walk_behinds:
  - { area: [[180, 90], [210, 90], [210, 150]], depth: 149 }
music: waltz
ambience: rain
objects:
  clock:
    image: images/clock.png
    grid: [1, 2]
    animations: { idle: { frames: [0] }, strike: { frames: [1, 0, 1], fps: 6 } }
    at: [250, 60]
    stand: [260, 135]
    depth: 118
    states:
      - { when: coins > 4, animation: strike, at: [252, 62] }
  tom: { at: [110, 140], face: left }
  gate: { area: [[340, 40], [385, 40], [385, 119], [340, 119]] }
labels:
  sign: { at: [20, 30], size: [110, 24], text_size: 13, color: "#ffe080", align: end, vertical: top, depth: 57 }
