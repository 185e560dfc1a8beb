background: images/quay.png
size: [2200, 720]
ambience: harbour
layers:
  - { image: images/quay-sky.png, parallax: 0.4 }
  - { image: images/quay-front.png, at: [0, 570], parallax: 1.25 }
walk:
  - [[280, 540], [2130, 540], [2130, 630], [280, 630]]
spots:
  start: [790, 600]
  gangway: [370, 545]
  helm: [300, 590]
  door: [1800, 545]
  hotel_view: [1800, 580]
  farewell_west: [1000, 570]
  farewell_east: [1200, 570]
  bollard: [560, 470]
  bow: [790, 625]
objects:
  osman: { at: [510, 580], face: right }
  ferry:
    area: [[0, 334], [56, 334], [50, 176], [126, 170], [134, 256], [338, 252], [332, 408], [448, 372], [400, 500], [0, 500]]
    stand: [350, 600]
  whistle:
    image: images/quay-whistle.png
    at: [330, 106]
    grid: [5, 1]
    animations:
      blow: { frames: [1, 2, 3, 2, 3, 2, 3, 2, 3, 4], fps: 8 }
    area: [[360, 224], [434, 224], [434, 376], [360, 394]]
    stand: [300, 590]
    depth: 505
  seal:
    image: images/quay-seal.png
    at: [598, 368]
    grid: [5, 1]
    animations:
      idle: { frames: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1], fps: 5 }
      clap: { frames: [2, 3, 4, 3, 2, 3, 4, 3], fps: 8 }
    stand: [780, 550]
  glint:
    image: images/quay-glint.png
    at: [912, 428]
    grid: [4, 1]
    animations:
      idle: { frames: [0, 1, 2, 3], fps: 4 }
    area: [[912, 436], [1012, 436], [1012, 500], [912, 500]]
    stand: [850, 550]
  signpost:
    area: [[1014, 125], [1048, 78], [1392, 78], [1426, 125], [1392, 172], [1236, 172], [1236, 526], [1204, 526], [1204, 172], [1048, 172]]
    stand: [1130, 590]
  cat:
    image: images/quay-cat.png
    at: [1446, 360]
    grid: [4, 2]
    animations:
      idle: { frames: [0, 0, 0, 1], fps: 2 }
      offended: { frames: [2, 3], fps: 3 }
      laid: { frames: [4] }
      lain_on: { frames: [5] }
      robbed: { frames: [7] }
      printed: { frames: [6] }
    states:
      - { when: bait == laid, animation: laid }
      - { when: bait == lain_on, animation: lain_on }
      - { when: bait == robbed, animation: robbed }
      - { when: bait == printed, animation: printed }
      - { when: cat_moved, animation: offended }
    stand: [1400, 580]
    depth: 532
  sign: { image: images/sign.png, at: [1612, 92], stand: [1920, 610] }
  door:
    area: [[1704, 520], [1704, 300], [1740, 238], [1800, 216], [1860, 238], [1896, 300], [1896, 520]]
    stand: [1800, 545]
labels:
  to_west: { at: [1048, 88], size: [160, 74], text_size: 28, color: "#1b1f3b" }
  to_east: { at: [1232, 88], size: [160, 74], text_size: 28, color: "#1b1f3b" }
