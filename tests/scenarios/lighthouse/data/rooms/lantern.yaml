background: images/lantern.png
music: vigil
walk:
  - [[66, 142], [304, 142], [310, 166], [62, 166]]
spots:
  start: [70, 150]
  landing: [84, 158]
  window: [226, 150]
objects:
  lamp:
    image: images/lamp.png
    grid: [2, 2]
    animations: { burn: { frames: [1, 2, 3, 2], fps: 6 } }
    states:
      - { when: lit, animation: burn }
    at: [80, 44]
    area: [[138, 46], [182, 46], [182, 139], [138, 139]]
    stand: [126, 146]
  stairs: { area: [[16, 116], [58, 116], [54, 156], [6, 156]], stand: [68, 150] }
