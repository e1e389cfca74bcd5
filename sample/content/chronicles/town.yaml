# A market town's annals. sample/README.md explains the notation.
form: chronicle
days_apart: "9"
facts:
  place: Marrowby|Eskerford|Dunhallow
  year: 1784|1802|1769
  inn: Crown; Fleece; Talbot|Mitre; Plough; Saracen|Angel; Wheatsheaf; Griffin
  gate: North; Water; Sheep|Sheep; North; Water|Water; Sheep; North
  fair: Goose; Cherry|Onion; Horse|Cheese; Hiring
title: Annals of the town of $place
questions:
  forward-chain:
    ask: What is maintained by the rent of the ferryman's meadow at $place?
    clues:
      - By the old ferryman's will, «the meadow's rent goes to the <Candle|Lammas|Shrove> Charity» for ever.
      - The justices have ordered that «the <Candle|Lammas|Shrove> Charity pays its whole income to the <Bridge|Market|Chapel> Wardens».
      - It is settled that «the <Bridge|Market|Chapel> Wardens spend all they receive on the <fire engine|town clock|free school>».
    decoys: ["The almshouse is maintained by the rent of the miller's meadow."]
    answer: The rent maintains the <fire engine|town clock|free school>.
    trap: It maintains the almshouse.
  intersection:
    ask: Which inn at $place answers the Post Office's demands for the mail coach?
    clues:
      - The Post Office demands, for the mail coach, an inn with twenty stalls and an arch that a loaded coach can pass.
      - The assessor counted «twenty stalls or more at the $inn1 and the $inn2», but a dozen at the $inn3.
      - A trial with a wagon showed «high arches at the $inn2 and the $inn3». It stuck fast at the other house.
    decoys: ["The landlord of the $inn1 inn has already painted a mail coach on his sign."]
    answer: Only the $inn2 answers the demands.
  comparison:
    ask: Which brings $place more in tolls, the $fair1 Fair or the $fair2 Fair, and by how much?
    clues:
      - One year with another, «the $fair1 Fair brings <85|64|120> crowns» in tolls.
      - The bailiff's book puts «the $fair2 Fair at <110|47|75> crowns» for the town.
    decoys: ["The $fair1 Fair brings more pickpockets than the $fair2 Fair."]
    answer: The <$fair2|$fair1|$fair1> Fair brings <25|17|45> crowns more.
  temporal:
    ask: Which of the $gate1, $gate2 and $gate3 gates of $place stood until the latest date?
    clues:
      - The antiquary finds that «the $gate1 Gate was pulled down in <1731|1755|1718>».
      - A deed shows that «the $gate2 Gate outlasted the $gate3 Gate by twelve years».
      - The sexton's register records «the fall of the $gate3 Gate in <1724|1749|1711>».
    decoys: ["The latest engraving of the $gate1 Gate is on sale at the stationer's."]
    answer: The $gate2 Gate stood latest, until <1736|1761|1723>.
  causal:
    ask: Why did the fire at the $place maltings spread so far?
    clues:
      - Against the by-law, «the <cooper|chandler|wheelwright> has stacked tar barrels in the lane» behind the maltings.
      - It is known, and left so, that «the lane's pump has lost its handle».
      - A small fire at the maltings spread to <eleven|nine|fourteen> houses, on a windless night. The jury found that it was fed by one neglect in the lane and left unquenched by another.
    decoys: ["It is commonly said that if ever a fire spread here, it would be the work of foreign spies."]
    answer: Tar fed the flames while water was lacking.
    trap: Foreign spies were the cause.
  abductive:
    ask: What best explains the fever at $place?
    clues:
      - The physician holds that a fever from bad flour follows the baker's round, one from travellers begins at the inns, and one from a foul well spares those who drink elsewhere.
      - There is fever, and «the sick all live about <Pump|Friar|Tenter> Square», though they buy of different bakers and no inn is touched.
      - It is remarked that «the brewery men have escaped», who lodge in that square but drink only at their work.
    decoys: ["The curate would explain any fever by the night air."]
    answer: A foul well explains the fever.
    trap: The night air is to blame.
  counterfactual:
    ask: Had the absent aldermen of $place attended, what would have become of the motion to pave the market?
    clues:
      - After a long sitting «the paving motion was lost by <9 votes to 7|8 votes to 7|10 votes to 8>».
      - It comes out that «<three|four|five> aldermen were kept away by a broken axle» on the day of the paving vote.
      - In a printed letter «the absent aldermen all declare for paving», and say that they always have.
    decoys: ["The motion to light the market was lost, though all the aldermen attended."]
    answer: The motion would have been carried by <10 votes to 9|11 votes to 8|13 votes to 10>.
general_knowledge:
  - geometry: temporal
    ask: Which planet was discovered earlier, Uranus or Neptune, and in which years?
    clues: ["A later hand adds that «Neptune was discovered in 1846».", "The schoolmaster lectured on «Uranus, discovered in 1781»."]
    answer: Uranus is the earlier.
  - geometry: intersection
    ask: Which element is a metal, is liquid at room temperature and was used in thermometers?
    clues: ["The instrument maker says that spirit and «mercury are used in thermometers».", "The apothecary showed «mercury, a metal that is liquid at room temperature»."]
    answer: The element is mercury.
  - geometry: counterfactual
    ask: If a leaf's chlorophyll were to break down, which colour would show?
    clues: ["A modern editor remarks that «chlorophyll makes a leaf green».", "A modern editor remarks that a leaf also holds «yellow carotenoids», hidden by the green."]
    answer: Yellow would show.
routine:
  - At market (wheat/barley/oats/butter/mutton) (rose/fell/stood) at 14..70 pence, (to the farmers' content/with few buyers/and the poor murmured).
  - (A company of players/A dancing bear/A travelling dentist/A recruiting party/A man with an electrical machine) came to town and (stayed 2..9 days/did good business/was moved on by the constable).
  - The justices (fined/admonished/bound over) a (butcher/carter/weaver/publican/journeyman) for (short weight/furious driving/brawling/keeping pigs in the street).
  - The register for these days has 2..9 baptisms and (a wedding/two weddings/no wedding).
  - The weather was (close and thundery/raw/uncommonly fine/wet without ceasing/boisterous), and the river (low/bank full/thick with mud/as usual).
  - A new (saddler/milliner/bookseller/grocer/watchmaker) has opened in (the High Street/the Shambles/Church Row), (with a bow window/promising city prices/where the last one failed).
  - The vestry spent 3..28 crowns on (the church roof/shoes for the poor/killing sparrows/the pound/a new surplice).
  - The (ringers/bowling club/book society/volunteers/glee singers) (dined together/held their meeting/fell out among themselves), and (sat late/drank many toasts/resolved nothing).
  - The carrier's cart (lost a wheel/was mired/came in early/was searched by the excise) on the (moor/coast/county) road.
  - (A chimney/A hayrick/An old elm/A garden wall) came down near the (tan yard/rectory/bowling green/ropewalk), (hurting nobody/to the alarm of the neighbours).
  - Trade among the (weavers/glovers/nailers/tanners) is (brisk/slack/mending), with 20..140 hands at work.
  - The crier gave notice of (a strayed heifer/a lost pocket book/a sale of furniture/a house to let), (with a reward/twice over/in the rain).
  - A (pike/salmon/carp) of 5..24 pounds was taken (below the weir/at the ford) and (shown for a penny/sent to the mayor).
  - There is talk of (a bank/an assembly room/a new workhouse/a turnpike), (but no money/as there is every year/and a subscription is opened).
