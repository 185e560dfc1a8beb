size: [640, 180]
background: images/shore.png
music: dusk
ambience: waves
layers:
  - image: images/sky.png
    grid: [1, 2]
    animations: { idle: { frames: [0, 1], fps: 1.5 } }
    parallax: 0.3
  - { image: images/reeds.png, at: [0, 136], parallax: 1.4 }
walk:
  - [[8, 130], [362, 130], [372, 158], [8, 158]]
  - [[432, 133], [630, 133], [630, 158], [426, 156]]
holes:
  - [[188, 146], [202, 146], [202, 152], [188, 152]]
areas:
  - when: bridge == down
    walk:
      - [[356, 139], [440, 139], [440, 151], [356, 151]]
scale: { 130: 0.9, 150: 1.0 }
walk_behinds:
  # The lamp post.
  - area: [[189, 74], [195, 69], [201, 74], [201, 88], [197, 88], [197, 142], [199, 142], [199, 150],
           [191, 150], [191, 142], [193, 142], [193, 88], [189, 88]]
spots:
  start: [20, 152]
  quay: [140, 152]
  behind: [108, 152]
  bollard: [170, 132]
  mooring: [216, 132]
  doorstep: [564, 136]
objects:
  bo: { at: [44, 154] }
  odo: { at: [216, 132] }
  board: { area: [[44, 86], [66, 86], [66, 112], [44, 112]], stand: [55, 133] }
  crate: { image: images/crate.png, at: [300, 109], stand: [290, 136] }
  winch:
    image: images/winch.png
    grid: [4, 1]
    animations: { turn: { frames: [0, 1, 2, 3, 0, 1, 2, 3], fps: 8 } }
    at: [336, 105]
    stand: [332, 138]
  drawbridge:
    image: images/bridge_up.png
    states:
      - { when: bridge == down, image: images/bridge_down.png }
    at: [366, 92]
    stand: [354, 146]
    depth: 126
  lock: { area: [[583, 100], [597, 100], [597, 117], [583, 117]], stand: [602, 136] }
  door: { area: [[552, 86], [576, 86], [576, 128], [552, 128]], stand: [564, 136] }
labels:
  sign: { at: [232, 58], size: [66, 17], text_size: 10, color: "#ffe9c0" }
