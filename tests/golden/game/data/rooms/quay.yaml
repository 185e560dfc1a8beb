background: images/quay.png
walk:
  - [[40, 380], [920, 380], [920, 440], [40, 440]]
spots:
  start: [400, 410]
objects:
  bo: { at: [620, 410], face: left, stand: [400, 410] }
  board: { image: images/board.png, at: [60, 270] }
labels:
  sign: { at: [70, 280], size: [160, 50], text_size: 26, color: "#202830" }
