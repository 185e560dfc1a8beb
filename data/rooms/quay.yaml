# Pixels from the top left. `at` is an image's top left corner, or a character's feet.
background: images/quay.png
walk:
  - [[250, 528], [1220, 528], [1220, 655], [250, 655]]
holes:
  # The fountain
  - [[480, 585], [535, 552], [705, 552], [760, 585], [705, 620], [535, 620]]
spots:
  start: [420, 635]
  door: [1080, 545]
objects:
  ferry: { area: [[225, 230], [450, 230], [480, 370], [525, 375], [490, 475], [225, 475]], stand: [420, 540] }
  osman: { at: [150, 590], stand: [300, 590] }
  fountain: { image: images/fountain.png, at: [505, 390], depth: 585, stand: [775, 595] }
  cart: { area: [[814, 402], [970, 402], [970, 518], [814, 518]], stand: [985, 545] }
  # The area lets a click through the ring's hole count.
  ring:
    image: images/simit-hanging.png
    at: [860, 328]
    area: [[852, 320], [932, 320], [932, 398], [852, 398]]
    stand: [810, 540]
  sign: { image: images/sign.png, at: [910, 98], stand: [980, 570] }
  door: { area: [[1000, 280], [1030, 226], [1080, 212], [1130, 226], [1160, 280], [1160, 512], [1000, 512]], stand: [1080, 535] }
  cat: { area: [[1174, 448], [1230, 448], [1230, 524], [1174, 524]], stand: [1120, 560] }
