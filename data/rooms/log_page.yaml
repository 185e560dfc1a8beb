background: images/log_page.png
size: [800, 540]
labels:
  west: { at: [88, 40], size: [642, 105], text_size: 28, color: "#28356b", align: start }
  gangway: { at: [88, 158], size: [642, 105], text_size: 28, color: "#28356b", align: start }
  east: { at: [88, 276], size: [642, 105], text_size: 28, color: "#28356b", align: start }
  midnight: { at: [88, 394], size: [642, 105], text_size: 28, color: "#28356b", align: start }
