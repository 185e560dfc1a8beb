background: images/kitchen.png
size: [1280, 720]
ambience: indoors
walk:
  - [[70, 548], [1200, 548], [1200, 630], [70, 630]]
spots:
  start: [130, 580]
  winch: [1010, 625]
layers:
  - image: images/kitchen-fumes.png
    at: [426, 236]
    grid: [4, 1]
    animations:
      idle: { frames: [0, 1, 2, 3], fps: 2.5 }
  - { image: images/kitchen-front.png, depth: 720 }
objects:
  door: { area: [[20, 220], [150, 220], [150, 525], [20, 525]], stand: [100, 560] }
  paper: { area: [[212, 278], [300, 278], [300, 390], [212, 390]], stand: [150, 570] }
  fridge_magnet:
    image: images/kitchen-magnet.png
    at: [298, 398]
    area: [[298, 396], [356, 396], [356, 454], [298, 454]]
    stand: [230, 565]
  soup: { area: [[410, 330], [490, 262], [516, 262], [562, 330], [562, 430], [410, 430]], stand: [360, 570] }
  tin: { area: [[608, 348], [678, 348], [678, 430], [608, 430]], stand: [550, 570] }
  samovar:
    image: images/kitchen-samovar.png
    at: [680, 173]
    grid: [5, 1]
    animations:
      idle: { frames: [0] }
      steam: { frames: [1, 2, 3, 4], fps: 6 }
    states:
      - { when: samovar_lit, animation: steam }
    area: [[735, 246], [805, 246], [840, 320], [840, 430], [700, 430], [700, 320]]
    stand: [885, 565]
  lift: { area: [[902, 272], [1090, 272], [1090, 476], [902, 476]], stand: [835, 620] }
  crank:
    image: images/kitchen-crank.png
    at: [1100, 310]
    grid: [4, 1]
    animations:
      idle: { frames: [0] }
      turn: { frames: [1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0], fps: 8 }
    area: [[1108, 318], [1222, 318], [1222, 432], [1108, 432]]
    stand: [1010, 625]
labels:
  load: { at: [900, 184], size: [190, 76], text_size: 22, color: "#1b1f3b" }
