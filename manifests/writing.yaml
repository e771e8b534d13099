# Chapters written for simulated readers by a language model on this machine. `npm run install:writer` gets the two
# models' files, and docs/writing.md has the results of a larger run.
# The URLs have not been requested live; this manifest has only been built with --mirror.
dataset: writing
seed: 1
simulation: { trajectories: 1000, max_turns: 30, regime: panel }
writing:
  model:
    name: HuggingFaceTB/SmolLM2-1.7B-Instruct
    file:
      path: ../models/writer.gguf
      sha256: bf7617b2f61b8cac019c537330262d1308473558c7c7d2647d31e59b9768f8f3
      bytes: 1015107680
    license: { spdx: Apache-2.0, publish: text }
  judge:
    name: HuggingFaceTB/SmolLM2-360M-Instruct
    file:
      path: ../models/judge.gguf
      sha256: 3d98c693609980c46028fb05bc5368499a4d8dc10ca80218abf6f209cdba37c8
      bytes: 386404384
    license: { spdx: Apache-2.0, publish: derived }
  stories: 1
  readers: 12
  chapters: 1
  chapter_tokens: 128
  candidates: 3
  levels: [trajectory, candidate]
  concurrency: 12

sources:
  - id: gutenberg
    kind: novel_text
    access: open
    license:
      spdx: LicenseRef-Public-Domain-US
      class: public_domain
      publish: text
      attribution: Transcribed by Project Gutenberg's volunteers; taken from its mirrors on GitHub.
    files:
      - url: https://raw.githubusercontent.com/GITenberg/Alice-s-Adventures-in-Wonderland_11/7f18748e114b994d5d9454d5793581bc0b9cf9d7/11-0.txt
        sha256: 49a0b2726606e1290ac03a63978fa1dd1bd38a8d805704d98265f393533ea094
        bytes: 173595
        title: "Alice’s Adventures in Wonderland"
        author: "Lewis Carroll"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/O-Pioneers-_24/1dd2774838e0f701e1f0de701d4665f6ef43c562/24-0.txt
        sha256: fbc5a580ff8e929b99619512fddf7cba265754c1d35fd6f80fb809e97cd7f2b8
        bytes: 327745
        title: "O Pioneers!"
        author: "Willa Cather"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Far-from-the-Madding-Crowd_27/4f4f0a80eb6bb5e02b62a7b5c2f30a8679420585/27.txt
        sha256: 51ee1db8f514ed11868bd71318c7252bb662ae922360ab2583f9311e531d02ab
        bytes: 801066
        title: "Far from the Madding Crowd"
        author: "Thomas Hardy"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Anne-of-Green-Gables_45/c786c2ba31478032da91043e2df66a163702182b/45-0.txt
        sha256: 7e99ec4f9f3080e3dd70551df7685709310a8140e3280436d0a4f5789255dd83
        bytes: 606844
        title: "Anne of Green Gables"
        author: "Lucy Maud Montgomery"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/A-Christmas-Carol_46/b173bd3787848ecbded8d036ed9f5326c738da19/46-0.txt
        sha256: 919e060656548dd0bf5f615fe85932e67718b9a58e5a535d1ff7548c4380caeb
        bytes: 182057
        title: "A Christmas Carol"
        author: "Charles Dickens"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Wonderful-Wizard-of-Oz_55/d19a4315b7c6f4471de8840a1a81609b34841dff/55.txt
        sha256: 18274f31ae11aea07ea9b4f707998636c6f75d784c60d7e8fea0b4d5c2d77af6
        bytes: 232789
        title: "The Wonderful Wizard of Oz"
        author: "L. Frank Baum"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Scarlet-Pimpernel_60/e6cf7dc72e2db9498d52606c539f16940de6305c/60-0.txt
        sha256: 102acac6f05227baf336b9e8f3e61587e4550e21903bde39ac12c3c36a9147d7
        bytes: 521243
        title: "The Scarlet Pimpernel"
        author: "Baroness Orczy"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Tarzan-of-the-Apes_78/adeda5457d0fa1ae102e70cdd35cf2116ce00994/78.txt
        sha256: 854d51287b1de7db6efcf3bfe932cd171e420bfdb48f738e18afb27be1cbf481
        bytes: 511816
        title: "Tarzan of the Apes"
        author: "Edgar Rice Burroughs"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Around-the-World-in-80-Days_103/1c75e1fc21039930c2a794e964ed41452b65ee45/103.txt
        sha256: b5bd33ca78ea5edb314d0f543180229819e4617851c00246adf7ef27b4c6ec4d
        bytes: 398659
        title: "Around the World in 80 Days"
        author: "Jules Verne"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Persuasion_105/d408e95fc4098953e8dd8eb7cac6023802cb54f4/105-8.txt
        sha256: cce830b4ba2eb09dd95c49bd1a2b55db9d859f21064da933b7f3abab73d02ebe
        bytes: 495022
        title: "Persuasion"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Secret-Garden_113/0031c0badd0d3fc83860c941d2f39d4aa345c51b/113-0.txt
        sha256: 8a7aebc835ae37baef0f7b9362ed9fc6372a360e8001f9481c13acf9194cb483
        bytes: 475383
        title: "The Secret Garden"
        author: "Frances Hodgson Burnett"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Treasure-Island_120/46f38f7b63dbda34415ce29ef5548023a8ba8dda/120-0.txt
        sha256: 0fee2fef1b2ffde22e2c962bd8bc2b75ea1ae9b02b3fe85ef08d44f4cc1bb2de
        bytes: 396596
        title: "Treasure Island"
        author: "Robert Louis Stevenson"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Emma_158/9943f6422b9246e7ad37625d6bd014b035fbfdea/158-0.txt
        sha256: 89b601ce13c21eca31766bdd1a554842fc9ecb7d3638cc769f41712a523e24cf
        bytes: 927445
        title: "Emma"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Picture-of-Dorian-Gray_174/2e7a9776d3179fac76db4370fd66231ac0f4c184/174.txt
        sha256: 0c9a2cbf188ca6534c60381b764ac37bf4594b16971aea5cc8263e83b9ce9a05
        bytes: 462103
        title: "The Picture of Dorian Gray"
        author: "Oscar Wilde"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Call-of-the-Wild_215/c1fcf9ec7af90edd09a7a2d3b6f1354b153494d0/215-0.txt
        sha256: 7b3e855dbc4e9833b0281a0bc1d527379d85c14f8dfb389ef916022d6e4d888c
        bytes: 199224
        title: "The Call of the Wild"
        author: "Jack London"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Wind-in-the-Willows_289/9032846214f647204585df2572cd19dd7fbc3c73/289-0.txt
        sha256: f875d0ae7c153741c516d4db2f3c1686f8dd79e341ea27dbc2167178a09cd587
        bytes: 358153
        title: "The Wind in the Willows"
        author: "Kenneth Grahame"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Adventures-of-Pinocchio_500/25f470c90848f57d430eb2ec2a45bc74b2594e56/500-0.txt
        sha256: 00b17e32606763a70c05a5687d36c238f4414cbaa2b7e3f426a8f671bb7fe119
        bytes: 245659
        title: "The Adventures of Pinocchio"
        author: "C. Collodi--Pseudonym of Carlo Lorenzini"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Story-of-Doctor-Dolittle_501/70fe0d5a937f7d024d4dba77dcaa0d0ee47101f1/501-0.txt
        sha256: 5a1f308acfe19e341ea2cec8650b1642725e27bb40fb1142aff9d6638b140682
        bytes: 174081
        title: "The Story of Doctor Dolittle"
        author: "Hugh Lofting"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Little-Women_514/2b0c302d954a57cfa42c95d88ef053fd1b1aef55/514-8.txt
        sha256: 3399cd9ad757cb7891e8e9b48f97f6bec96ef9bb9beeb0304da9776d1d5fc9a1
        bytes: 1053468
        title: "Little Women"
        author: "Louisa May Alcott"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Oliver-Twist_730/1cec930d0fc567cb650136b3d20406b4ac97a6e5/730.txt
        sha256: 439543573a12e30e9bc1472ca8d2754a0bc20d06cc529a0f3efb148816792a0d
        bytes: 936281
        title: "Oliver Twist"
        author: "Charles Dickens"
        language: en
