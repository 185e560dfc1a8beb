background: images/terrace.png
size: [1280, 720]
ambience: harbour
walk:
  - [[60, 550], [470, 550], [500, 568], [870, 568], [900, 550], [1200, 550], [1200, 630], [60, 630]]
spots:
  start: [130, 590]
  west_end: [350, 570]
  between: [535, 625]
  aside: [1120, 600]
  step_back: [215, 610]
  sign_west: [510, 572]
  sign_east: [850, 572]
objects:
  duchess: { at: [940, 570], face: left, stand: [770, 600] }
  admiral: { at: [350, 570], face: right, stand: [550, 600] }
  door:
    area: [[14, 535], [14, 250], [40, 206], [85, 190], [130, 206], [156, 250], [156, 535]]
    stand: [100, 560]
  shores:
    area: [[180, 230], [380, 230], [520, 322], [880, 322], [1010, 230], [1190, 230], [1190, 350], [180, 350]]
    stand: [260, 570]
  table:
    area: [[498, 420], [842, 414], [864, 446], [864, 490], [498, 490]]
    stand: [640, 590]
    depth: 490
  book: { image: images/terrace-book.png, at: [774, 505], stand: [720, 585] }
  prop: { image: images/terrace-prop.png, at: [774, 505], stand: [720, 585] }
  stamp:
    area: [[528, 356], [586, 356], [586, 436], [528, 436]]
    stand: [640, 590]
    depth: 500
  papers:
    image: images/terrace-papers.png
    at: [616, 402]
    grid: [4, 1]
    animations:
      idle: { frames: [0] }
      by_him: { frames: [1] }
      by_both: { frames: [2] }
      sealed: { frames: [3] }
    states:
      - { when: signing == by_him, animation: by_him }
      - { when: signing == by_both, animation: by_both }
      - { when: signing == sealed, animation: sealed }
    stand: [535, 590]
    depth: 500
  glass: { image: images/terrace-glass.png, at: [786, 386], stand: [720, 590], depth: 500 }
