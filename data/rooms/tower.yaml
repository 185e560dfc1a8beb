background: images/tower.png
size: [1280, 720]
ambience: wind
walk:
  - [[90, 548], [1170, 548], [1170, 630], [90, 630]]
spots:
  start: [170, 580]
  bolt: [265, 560]
  doorway: [150, 560]
  hatch: [370, 570]
layers:
  - { image: images/tower-front.png, at: [0, 550], depth: 720 }
objects:
  admiral: { at: [760, 580], face: left, stand: [550, 590] }
  door:
    area: [[36, 260], [110, 208], [186, 260], [206, 400], [186, 526], [36, 534]]
    stand: [150, 560]
    states:
      - { when: unbolted, image: images/tower-door.png, at: [30, 210] }
  hatch: { area: [[268, 296], [350, 270], [432, 296], [432, 472], [268, 472]], stand: [230, 570] }
  bath: { area: [[458, 392], [682, 400], [682, 526], [458, 526]], stand: [410, 570] }
  rose: { area: [[852, 290], [918, 290], [918, 410], [852, 410]], stand: [990, 590] }
  telescope:
    area: [[954, 366], [1126, 274], [1196, 256], [1196, 310], [1104, 380], [1154, 540], [990, 536], [1030, 390], [966, 392]]
    stand: [950, 560]
