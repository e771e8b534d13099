# Public-domain novels in English and Chinese, with real rating and trope priors.
# Each URL is fixed to a commit and each hash is that of the file at that commit. The URLs have not been
# requested live; this manifest has only been built with --mirror.
dataset: classics
seed: 1
simulation: { trajectories: 1000, max_turns: 30, regime: panel }
split_by: author
# More readers would hardly narrow the intervals, most of whose width comes from the choice of novels.
evaluation: { readers: 5000 }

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
      - url: https://raw.githubusercontent.com/GITenberg/Through-the-Looking-Glass_12/46dc9d18c6a61f94f15e9fb8977416c167fb3415/12-0.txt
        sha256: 24bae70935e7fce7be74357779c53861c0cd04b3687f3005c1a8687f2b909988
        bytes: 193607
        title: "Through the Looking-Glass"
        author: "Charles Dodgson, AKA Lewis Carroll"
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
      - url: https://raw.githubusercontent.com/GITenberg/Herland_32/22953b6c89f8aa067d45c87d23677fba5df14322/32-0.txt
        sha256: eabb7b117fb6a15068c0ef9f47fb03fe2476108a0ca9a96e0315fc4f8e006dcf
        bytes: 328410
        title: "Herland"
        author: "Charlotte Perkins Stetson Gilman"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Scarlet-Letter_33/ab23ba5a4570fd0337e63f6b226be3cfa652ff34/33.txt
        sha256: 2341afcae7b06db1c80549fd700ddf10e8af12ca8e774c4747840a9ab8e81a14
        bytes: 516453
        title: "The Scarlet Letter"
        author: "Nathaniel Hawthorne"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Time-Machine_35/154a5c628743bd7d35d1af0fc4bcc017f0e111e1/35-0.txt
        sha256: 0eb70818a4c7e2e04f91be807bad37ca5c1475cd51cec2a7b620c4db2b595ce4
        bytes: 204492
        title: "The Time Machine"
        author: "H. G. Wells"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-War-of-the-Worlds_36/8b08fa3a7cbef117c80b2b437adc46e75c37dbf0/36-0.txt
        sha256: 0c9bea907452abd6e9a31d9152188ef5007f0e2d3e4a52d7a6a627a37616249f
        bytes: 366813
        title: "The War of the Worlds"
        author: "H. G. Wells"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Strange-Case-of-Dr.-Jekyll-and-Mr.-Hyde_43/534f1e1d3193ffaf351570cf808e0ee6db70efe9/43-0.txt
        sha256: 31df0a9af1bce24ccbb5ab3ccb659603353accde5b7e40f7c5b887fb88173d48
        bytes: 163048
        title: "The Strange Case Of Dr. Jekyll And Mr. Hyde"
        author: "Robert Louis Stevenson"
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
      - url: https://raw.githubusercontent.com/GITenberg/Anne-of-Avonlea_47/59eb474196e5415fd0edbf5ea3ac5761d6e4736e/47-0.txt
        sha256: b812116c974b36f32b5c985880607ba1c488cfbf0437be11b00eeefacbbd07f2
        bytes: 532099
        title: "Anne Of Avonlea"
        author: "Lucy Maud Montgomery"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Anne-of-the-Island_51/abbc21d3227bebbe62a3aaf05c6aaeb2a0520c9e/51-0.txt
        sha256: 58032dcd74f80c97ab50003a86a6d0ee400e9a630d0e78e7b14011bb3b1e0b38
        bytes: 469230
        title: "Anne Of The Island"
        author: "Lucy Maud Montgomery"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Marvelous-Land-of-Oz_54/4b3fa2049e9b540472fa8acbed4297b8b778939c/54.txt
        sha256: ed840664386fb16386a7e3e3a69ff6e2a9099a1cbb714a6eed4401205c5deb46
        bytes: 269641
        title: "The Marvellous Land of Oz"
        author: "L. Frank Baum"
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
      - url: https://raw.githubusercontent.com/GITenberg/A-Princess-of-Mars_62/c7b902f4a5aee8b36069d097d788f563a83adccd/62.txt
        sha256: 01c12c7a6bf0fba45d33c79f77a2a481d52d0eb5674819ce0cf5e68645a56d8c
        bytes: 399150
        title: "A Princess of Mars"
        author: "Edgar Rice Burroughs"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Gods-of-Mars_64/005d442df1f4f514374aa055b2d3f0b1265cc3ed/64.txt
        sha256: e9815c75c696d70b499c454d685ad1d686a5017b8495c18f4c3e3d5eace71642
        bytes: 481424
        title: "The Gods of Mars"
        author: "Edgar Rice Burroughs"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Red-Badge-of-Courage_73/d94cd4891b05236335ba8c1c42b723ea9e35ca6f/73.txt
        sha256: aadac535f76335db71afb196055b6f5ffedbd5257a8d2b9a49cbd7b3bf226ed0
        bytes: 285730
        title: "The Red Badge of Courage"
        author: "Stephen Crane"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Adventures-of-Huckleberry-Finn_76/8494afff3a26f95f37376f7a79a014cf818ccaba/76-0.txt
        sha256: cd9931183257a850178225bd5e25e4f2df0cbac544dfe9a49cd0ea5a210c24d9
        bytes: 616320
        title: "Adventures of Huckleberry Finn, Complete"
        author: "Mark Twain (Samuel Clemens)"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-House-of-the-Seven-Gables_77/e15cebd7ca877c137ca39692bcb09f78e74adcbb/77.txt
        sha256: bf23e00c3d6f2f13b46e8f07fd766d435f9bcb933b7848a934ab7e471484af15
        bytes: 646239
        title: "The House of the Seven Gables"
        author: "Nathaniel Hawthorne"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Tarzan-of-the-Apes_78/adeda5457d0fa1ae102e70cdd35cf2116ce00994/78.txt
        sha256: 854d51287b1de7db6efcf3bfe932cd171e420bfdb48f738e18afb27be1cbf481
        bytes: 511816
        title: "Tarzan of the Apes"
        author: "Edgar Rice Burroughs"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Frankenstein_84/c98a483bd1f34e7366126b81bcedd1a6faee636e/84-0.txt
        sha256: c29a4f56dd91aa894a3f17d5f96b356ccb499e3e2c5a27964de911845e39efab
        bytes: 450783
        title: "Frankenstein"
        author: "Mary Wollstonecraft (Godwin) Shelley"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/A-Connecticut-Yankee-in-King-Arthur-s-Court_86/0c41bb738e6886a324854da41c23eeb0149cf29a/86-0.txt
        sha256: 63521eb6381e7fcbcaca584aa0b9c6fa4e5c6b37cb4af75f742715791a0aa35e
        bytes: 681550
        title: "A Connecticut Yankee in King Arthur's Court, Complete"
        author: "Mark Twain (Samuel Clemens)"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Prisoner-of-Zenda_95/120cf933151c28afe1c7ff9e0fe55bc899368265/95-0.txt
        sha256: 03a57076de9eb1fe8143b54d2a795af5600a443c373d72c051603a80e2e038d0
        bytes: 322914
        title: "The Prisoner of Zenda"
        author: "Anthony Hope"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Flatland--a-romance-of-many-dimensions_97/5ed685b7d3d8484f94ea5f1a061b7ef6fb93d2c8/97.txt
        sha256: 9933a0838441f03d5c8600da5f54c4a8af9cbcbf845bfeaa8e1b7213a2c3917f
        bytes: 216630
        title: "Flatland"
        author: "Edwin A. Abbott"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/A-Tale-of-Two-Cities_98/0f6111bc7237af7375295ec1754c2e57e19f67f1/98-0.txt
        sha256: 2fcfa071498b30724bd1bd714ba89e38477d632b86d74e87559f6259d3917e36
        bytes: 804335
        title: "A Tale of Two Cities"
        author: "Charles Dickens"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Tragedy-of-Pudd-nhead-Wilson_102/6544c6ca4f32d840675161da3a464bb358a28bcb/102-0.txt
        sha256: 0e7fdcb7d6f4afe022f8eb257e8ce196f6650550eb33cfa29213f09b6b72cf93
        bytes: 320243
        title: "The Tragedy of Pudd'nhead Wilson"
        author: "Mark Twain (Samuel Clemens)"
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
      - url: https://raw.githubusercontent.com/GITenberg/Tess-of-the-d-Urbervilles--a-Pure-Woman_110/407dee18e91776c99ef911db8188161b7c15687e/110-8.txt
        sha256: 5a585ad8bf2c63eb5805681903f418f1e8fe2d598bdf9970e6ba0b904b6d64a5
        bytes: 875348
        title: "Tess of the d'Urbervilles"
        author: "Thomas Hardy"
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
      - url: https://raw.githubusercontent.com/GITenberg/Northanger-Abbey_121/c1b554e6d17c67d26b4fbd4bcc92d7eb4f27b2e7/121-0.txt
        sha256: bbd0f21dbcd079832245a4b9990caeada34965059974a99d2990507461b8647f
        bytes: 465393
        title: "Northanger Abbey"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Return-of-the-Native_122/c82d2fb7fcf591f85c1d07b1739b632e4cf6b248/122-0.txt
        sha256: 4897f18e4a853b898e09eacdd4556f0faa2cda50f9ee37ff5c8dd92cc85d8cdd
        bytes: 831836
        title: "Return of the Native"
        author: "Thomas Hardy"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Jungle_140/77fd052b136c74740b259780ff26c6d0b368a697/140.txt
        sha256: 730ddfa2ce1533fead46b8c8c3c01a3bd62177d420048359936dcaf75c701cc8
        bytes: 843121
        title: "The Jungle"
        author: "Upton Sinclair"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Mansfield-Park_141/013305e32f51ac4db88f39e220cb65d390213336/141-0.txt
        sha256: 15904304b4c9dd3847a96d60707e6ffb30e3558557e3cff7bc8887d17e145ba8
        bytes: 925067
        title: "Mansfield Park"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Mayor-of-Casterbridge_143/5f6c10c2c79fc9e45565c676518639c4c41db026/143-0.txt
        sha256: b1885ab92e33b263362476e9f23088670531aa2a551321540c36139524e0256d
        bytes: 694294
        title: "The Mayor of Casterbridge"
        author: "Thomas Hardy"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Voyage-Out_144/a9727ed483da209530d1d4dff14b60619ecaf6e1/144-0.txt
        sha256: d1659d4f6e5894ef0a1a4ce4141717dd6031e486917bc57daf43632728060124
        bytes: 799814
        title: "The Voyage Out"
        author: "Virginia Woolf"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Middlemarch_145/39add53d31f10ba5cecdcbe8c095f90b25fd4b3f/145-8.txt
        sha256: 13423f5590be43aabc2d383386d544dc121eca306ced42cf790346733968a7f8
        bytes: 1847718
        title: "Middlemarch"
        author: "George Eliot"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Jude-the-Obscure_153/cefaf4ef93480576a51b65b75f402a92e491f6cb/153-8.txt
        sha256: e6983178b0cb1e85b2cc88abc500ab783701035b844fe4e4afac007ac157b33f
        bytes: 841956
        title: "Jude the Obscure"
        author: "Thomas Hardy"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Emma_158/9943f6422b9246e7ad37625d6bd014b035fbfdea/158-0.txt
        sha256: 89b601ce13c21eca31766bdd1a554842fc9ecb7d3638cc769f41712a523e24cf
        bytes: 927445
        title: "Emma"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Island-of-Doctor-Moreau_159/74da26981fcb6ef2813d818f7cba6366ded74061/159.txt
        sha256: d3d351be177ff9ded031f260f5872988f782808ac3119389dbea0252d02e3d57
        bytes: 267719
        title: "The Island of Doctor Moreau"
        author: "H. G. Wells"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Sense-and-Sensibility_161/1cd7ffed1c21536f6ee2fea4d68c96e2c12ce14c/161.txt
        sha256: 9109bd8aabe8f36d0814bd6f5afad1e278b1369d66c0d3846667f0659e119d27
        bytes: 706143
        title: "Sense and Sensibility"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Twenty-Thousand-Leagues-under-the-Sea_164/835d12c2b90c35cf64428378c63521580c7943d9/164-8.txt
        sha256: 1b8b76aa19760917380185aedfe67d73d959533ba16964388f54808590796e04
        bytes: 621630
        title: "Twenty Thousand Leagues under the Sea (slightly abridged)"
        author: "Jules Verne"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/McTeague--A-Story-of-San-Francisco_165/6e785cde32b3445e271c91bcc690c9f479ad0817/165-8.txt
        sha256: 6ce90dbaf0b9e3e2496d9679da11a3acbdc3d5823cd6996e42b6da1e93d98484
        bytes: 669232
        title: "McTeague"
        author: "Frank Norris"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Summer_166/3f1d19e41fc39aa4e5fd85a9aa3c2801b0d2645e/166-0.txt
        sha256: e29e28ee57a0ccd6a02e69b698fc3adf9a01537205b8d09c118f22b13572da3d
        bytes: 343517
        title: "Summer"
        author: "Edith Wharton"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Picture-of-Dorian-Gray_174/2e7a9776d3179fac76db4370fd66231ac0f4c184/174.txt
        sha256: 0c9a2cbf188ca6534c60381b764ac37bf4594b16971aea5cc8263e83b9ce9a05
        bytes: 462103
        title: "The Picture of Dorian Gray"
        author: "Oscar Wilde"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-American_177/0aca1545cf0b01875f5b161b7dfdb8e2a481f122/177.txt
        sha256: 52e8fafc28c2483441f0a3c21c4c58c342532e360c5757ed5dccbcaa9286880a
        bytes: 772617
        title: "The American"
        author: "Henry James"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Turn-of-the-Screw_209/087b9285d37eda14edb0e2d73795b5d30e137f03/209-0.txt
        sha256: cc2003855ceda7ca36fa2e2578e0925da0d9a69b1e46a66eb984970094db0366
        bytes: 258212
        title: "The Turn of the Screw"
        author: "Henry James"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Call-of-the-Wild_215/c1fcf9ec7af90edd09a7a2d3b6f1354b153494d0/215-0.txt
        sha256: 7b3e855dbc4e9833b0281a0bc1d527379d85c14f8dfb389ef916022d6e4d888c
        bytes: 199224
        title: "The Call of the Wild"
        author: "Jack London"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Sons-and-Lovers_217/862c31a93f2c3005f7d92e9bd9103a8f444862ac/217-0.txt
        sha256: 87820b8a61a6e7a664020942c86538eafc8765afaceb05832bf808565f93b2b7
        bytes: 944144
        title: "Sons and Lovers"
        author: "David Herbert Lawrence"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Heart-of-Darkness_219/b266e23e2e8ba2d82121f18e2f6434f3775ce260/219-0.txt
        sha256: b5aad152564fa9bdd92d71434134a26fbc3146afdeabd6cc7a09e723dfb0a414
        bytes: 234041
        title: "Heart of Darkness"
        author: "Joseph Conrad"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Sister-Carrie--a-Novel_233/9d707fe3c75b121179a4cd17765a7c0606018bf1/233-0.txt
        sha256: adfb11512fc28eebc66fd197edd7bd7b2d537f38708daf7af8f1fa2763644ead
        bytes: 932863
        title: "Sister Carrie"
        author: "Theodore Dreiser"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/My-Antonia_242/0db9f99baf42b6b9ca79a6c1d95e2d9d7142aa2c/242-0.txt
        sha256: 2184bc90b85c927c7122f263be903cd254edf11085da09c95d60337702b0ac35
        bytes: 475021
        title: "My Antonia"
        author: "Willa Cather"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/A-Study-in-Scarlet_244/28ff9b2f49dad721efd60c4d5ba9645fad84f936/244-0.txt
        sha256: af0f6c590ca3901b3f61d5b90acac1ac16abc83e50b8541c9f17aff079829d96
        bytes: 272277
        title: "A Study In Scarlet"
        author: "Arthur Conan Doyle"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Black-Beauty_271/da5c3341e9ebdcc27c3f8af47edffebb6b1095a8/271-0.txt
        sha256: 1cfc3689b80b42a3ee42e189c7d218d3e16d5f0c616ff042472be3ced85b7836
        bytes: 333282
        title: "Black Beauty"
        author: "Anna Sewell"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-House-of-Mirth_284/d7d6c9a3af8bb46224293854c97d8d0c927ea111/284.txt
        sha256: e14a889840c8b43e284d096a3ac8938215e265c5bc7d600b70737facefef752c
        bytes: 763860
        title: "House of Mirth"
        author: "Edith Wharton"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Wind-in-the-Willows_289/9032846214f647204585df2572cd19dd7fbc3c73/289-0.txt
        sha256: f875d0ae7c153741c516d4db2f3c1686f8dd79e341ea27dbc2167178a09cd587
        bytes: 358153
        title: "The Wind in the Willows"
        author: "Kenneth Grahame"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Three-Men-in-a-Boat_308/6e15720e43584c948e5881301f760099a4a083c0/308-0.txt
        sha256: 8947f71d33499484c6d438a02df0146e037eb1052846b33e9822ff8b1536c5fa
        bytes: 395571
        title: "Three Men in a Boat"
        author: "Jerome K. Jerome"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Dracula_345/5216d6ea255fbf8966426a160b68251b18f16907/345-8.txt
        sha256: 665ff65cfa74655e6eba4e51deee9a05a8387abaa3170e0c6b65c44a7eea680c
        bytes: 883149
        title: "Dracula"
        author: "Bram Stoker"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Cranford_394/4403af75adc5b140f21f0786f408a64dae8d4e71/394-0.txt
        sha256: 4af9221b94f5206b5e3cdc6ba16d0aec5003fd293ed15acb9a73501d4ec0c639
        bytes: 422979
        title: "Cranford"
        author: "Elizabeth Cleghorn Gaskell"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Kidnapped_421/9c8d81a8c5a780094821215c578e9ec0f33461fa/421-0.txt
        sha256: f2ea387ba7cae60ada941bb1b6b4cc1ee960582503eca48b9b602c9cd07dd237
        bytes: 459459
        title: "Kidnapped"
        author: "Robert Louis Stevenson"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Little-Lord-Fauntleroy_479/6b74eb00141d43d7880de9fb4d6d62b714946386/479-0.txt
        sha256: 5c599db6594306fd67386fc804a16b03790e321f1564ec9181d92fc6fdf231f1
        bytes: 345874
        title: "Little Lord Fauntleroy"
        author: "Frances Hodgson Burnett"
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
      - url: https://raw.githubusercontent.com/GITenberg/The-Life-and-Adventures-of-Robinson-Crusoe_521/8de290556fe8c5c6d41e5547bead2a5032722f44/521-0.txt
        sha256: 036d58d71359033cae59322292692c82469923cb37dadd9bc2f0464de4567c2a
        bytes: 655616
        title: "The Life and Adventures of Robinson Crusoe"
        author: "Daniel Defoe"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Silas-Marner_550/a4c56c3b0a355f69ceba3fb73adf25579ad3ddd9/550.txt
        sha256: 46b39559666acdce85bfbea4d98df3b3db0e044bcbacd22f4a55ba86be76a189
        bytes: 420906
        title: "Silas Marner"
        author: "George Eliot"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Thirty-Nine-Steps_558/9df1735568a61ce35d33dbd43cc07269c74aa859/558.txt
        sha256: 3311ea0e2c85065d81299be5246c186696362aaa0cd4fa314166888cfed3857c
        bytes: 240567
        title: "The Thirty-nine Steps"
        author: "John Buchan"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Mystery-of-Edwin-Drood_564/8a25adcdb10f5a605bd9f37fb38c9d0d8e370ab5/564-0.txt
        sha256: 2ed4f87346205d6c5a696d62008f5745db58b8e4ae5fa83926d990b024f9f5a2
        bytes: 587966
        title: "The Mystery of Edwin Drood"
        author: "Charles Dickens"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Notes-from-the-Underground_600/f33d7ecf3fc8f403ff6500f59218f886e4a6cee7/600.txt
        sha256: be3e7d074682802bd47bc48f269c24744ede033ab2e0e2e0dc2fde966f2b4d17
        bytes: 265613
        title: "Notes from the Underground"
        author: "Feodor Dostoevsky"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Castle-of-Otranto_696/96bd43a2b90943ecf6fb39263967a23e0d06f4d9/696-0.txt
        sha256: fef3ba301b7670e01310d6b09ff881c346a2e0933b863a32477138ac01149b43
        bytes: 241306
        title: "The Castle of Otranto"
        author: "Horace Walpole"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Oliver-Twist_730/1cec930d0fc567cb650136b3d20406b4ac97a6e5/730.txt
        sha256: 439543573a12e30e9bc1472ca8d2754a0bc20d06cc529a0f3efb148816792a0d
        bytes: 936281
        title: "Oliver Twist"
        author: "Charles Dickens"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Agnes-Grey_767/c430a115b32b4c3cc6e72315bf21a9618bc464a1/767-0.txt
        sha256: 3376177e9aa2334c01a04700179b7d7eca3794e2ba64cadc4f3463b3d5a29fba
        bytes: 409326
        title: "Agnes Grey"
        author: "Anne Bronte"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Wuthering-Heights_768/7f246b8eba2cf744e757f7425c90ad362ecb8a99/768.txt
        sha256: 2ff1cd2fa12ecff82da679e889ca7645e132e7bcfd55768ea42a955abe12c1e1
        bytes: 681637
        title: "Wuthering Heights"
        author: "Emily Bronte"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Story-of-the-Treasure-Seekers--13-Being-the-Adventures-of-the-Bastable-Children-in-Search-o__770/a03ef14017fd18726cfff9e20df46ca7c7ab814a/770-0.txt
        sha256: 803ea640dbb9db0f250e3fc65677b468e2be0b2bad1df512c78df56213ed9668
        bytes: 307870
        title: "The Story of the Treasure Seekers"
        author: "E. Nesbit"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Hard-Times_786/f48ca156e15f4be001487e68f093b0a826a7b2d5/786-0.txt
        sha256: 086a962bb93eb533c51b869136fc9bb7c472d4e302f090e2691d130538593813
        bytes: 626055
        title: "Hard Times"
        author: "Charles Dickens"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/This-Side-of-Paradise_805/f51b56c0f3dca972ce1deeebcce31defe5c45e72/805-0.txt
        sha256: 5834b6cc7b9d571c5774125fb2263fa2cc1ed0a57a95dc7d85781147eaed1104
        bytes: 512768
        title: "This Side of Paradise"
        author: "F. Scott Fitzgerald"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Gulliver-s-Travels_829/1298a0284662e9d2d66ef0b1ce30a895cbe5d1d8/829-0.txt
        sha256: 37e0bf90ce1c9d254bae3ea75be1b0233771b2e2c0a832dd1f85b8d6bfb86935
        bytes: 611864
        title: "Gulliver's Travels"
        author: "Jonathan Swift"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Black-Arrow--A-Tale-of-Two-Roses_848/136068fcc8d98fef00c105f7c8ec16f9b12d75b5/848.txt
        sha256: eec9cab1686a55c260ee86f0d955017e5fe8c5abe28779ba117e1c285139f005
        bytes: 466416
        title: "The Black Arrow"
        author: "Robert Louis Stevenson"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Mysterious-Affair-at-Styles_863/1fc103cded9ede0834ce0861e967ac9eb3519971/863-0.txt
        sha256: 01822d9242d2d232a61c22ac73bbe36f0282ca7c207e0b3f9a1a9abe37590b28
        bytes: 361770
        title: "The Mysterious Affair at Styles"
        author: "Agatha Christie"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/White-Fang_910/1829d2f990175614318ca9374f38e4cdba435193/910.txt
        sha256: cb8f3e4cfb99e34ad9741ebae21e177bf5fe5edc1c1342dcc5dea2bcdf53f3cb
        bytes: 427340
        title: "White Fang"
        author: "Jack London"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Last-of-the-Mohicans--A-narrative-of-1757_940/c6c9bcee671cc7ace8e429a7e0e023b12f316fb2/940-0.txt
        sha256: 10eccaf8f83028722eef1bba222b3f5e4d5f83e7f2d878a3aa57318c6ced8f83
        bytes: 890282
        title: "The Last of the Mohicans"
        author: "James Fenimore Cooper"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Lady-Susan_946/6894e1c45de254d687d5a6b50f81e877e540c842/946.txt
        sha256: ec421b0d2419494da0ba8db1b950b510ccbbebe3cf75bf15271c00b4334ff136
        bytes: 149566
        title: "Lady Susan"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Black-Tulip_965/450f53b52290f26eef6a8f1b1cf2bcb1d128faca/965-0.txt
        sha256: 2b3095a658def713fa56dceac2657ba329027daad8ce95f6df764057f889a342
        bytes: 449506
        title: "The Black Tulip"
        author: "Alexandre Dumas (Pere)"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Secret-Agent--A-Simple-Tale_974/9f52118f2f86df461ed8dbd65ef93c8bdf9b77eb/974-0.txt
        sha256: baf1d933e52d66ffd9c685af6f0d98daec3bdefe1160341636e3326a92412fa1
        bytes: 560054
        title: "The Secret Agent"
        author: "Joseph Conrad"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-First-Men-in-the-Moon_1013/3d99cea585468fd3384c139038dbfa730145a71b/1013.txt
        sha256: 698e4d24fa4f0011de1ace23eb5a8cb436d44a9c3b715d44a3d9135fb5a747bf
        bytes: 406613
        title: "The First Men In The Moon"
        author: "H. G. Wells"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Diary-of-a-Nobody_1026/320a8e0e6eba607b7c00f506d2153b73331486dc/1026-0.txt
        sha256: 648b2c22ad4d1c9e12fee64dc7c0dc4ae268aa1f4e556e6f6f05ccca5254b6d7
        bytes: 259845
        title: "The Diary of a Nobody"
        author: "George Grossmith"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Professor_1028/96d298602638428a0bc7cb9eba508e8bec659a92/1028-0.txt
        sha256: fee211f3cb2114bd626fb6c231f021d591d45051ea02b604bd2447e75da4a3b7
        bytes: 536673
        title: "The Professor"
        author: "(AKA Charlotte Bronte) Currer Bell"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Martin-Eden_1056/4ababcd47843813351e9b74bc2b8fffcd0dd2f6a/1056.txt
        sha256: 6183793e64b08eea413bfddb9514704f357f1a2ad91a24d37b4f21c2faebfd19
        bytes: 810120
        title: "Martin Eden"
        author: "Jack London"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Sea-Wolf_1074/a85a80e0e87a0bcf76d31ba6fd3347ba80b4562f/1074-0.txt
        sha256: a9c89e8e2be5fce3f275bbc0f30baa51ba976f6087cc565eb19bbaf25d2e603b
        bytes: 622281
        title: "The Sea-Wolf"
        author: "Jack London"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Secret-Adversary_1155/0623bb227d11bbf73e5e3c7f00486e56a0dbc66e/1155-0.txt
        sha256: 4933740532c66f038f4995c7b7e5338365b1297979c9f0e60ce74e15d6962b53
        bytes: 473691
        title: "The Secret Adversary"
        author: "Agatha Christie"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Babbitt_1156/04ddcfcb6111976f3160bc059ddc46d18f358d29/1156-0.txt
        sha256: 3fa949e3babb9083498729d9a93d434d5796517ffb8c1b9f5bcc05438f142177
        bytes: 743829
        title: "Babbitt"
        author: "Sinclair Lewis"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Iron-Heel_1164/32b301a1fea08604f3c15b020056af12eff822b5/1164-0.txt
        sha256: dd511504159490aab0ec8b919f6f5858a28cb3ac40ca5de5462adf0cdbfcba04
        bytes: 539687
        title: "The Iron Heel"
        author: "Jack London"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Jane-Eyre_1260/d8976a3c05269fb2ecb83d4575d82c6c2abe0012/1260.txt
        sha256: bc74b04ec70c9283323f5043f3305c4b08e70650a96ca5a9e1c5e5c5b4c0aa9a
        bytes: 1070330
        title: "Jane Eyre"
        author: "Charlotte Bronte"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Virginian--A-Horseman-of-the-Plains_1298/a347fe3625427b6ad8ec2c489d6dc514f43fbc86/1298-0.txt
        sha256: 6c0a8d3c26aaeee59d6d51d10dd7a4d844a43771d87ee357c758771ce47be95d
        bytes: 760779
        title: "The Virginian"
        author: "Owen Wister"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Riders-of-the-Purple-Sage_1300/fb603a46774a6b07e132bd0318ad1f22bcbe8649/1300-0.txt
        sha256: 87502e194a9905bc471edcf1a285eb1ab2ad963952b239aafc3dfc28bcb8629a
        bytes: 617770
        title: "Riders of the Purple Sage"
        author: "Zane Grey"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Pride-and-Prejudice_1342/81db45c9c48c592f0b77f01fc59e677ad0a5634e/1342-0.txt
        sha256: 48e0522844402a86a3ea98f0947ba85ea54838db3c59022299298ed968a5a163
        bytes: 724725
        title: "Pride and Prejudice"
        author: "Jane Austen"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Anna-Karenina_1399/cb3b12d5db852936e5a3abc05ef02939c9dcfd6e/1399-0.txt
        sha256: ed44f47853a75d27009a011ae6d243fa89b8e03806b1dfcc66c1a80658d6b0c4
        bytes: 2068089
        title: "Anna Karenina"
        author: "Leo Tolstoy"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Great-Expectations_1400/889db0e100928a957f469bf834c564d04065c8e6/1400-0.txt
        sha256: b58ce42c630e06314f2442d5937fa8a8556b6e3c5c16f4713c7332a4bb50b420
        bytes: 1049619
        title: "Great Expectations"
        author: "Charles Dickens"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Railway-Children_1874/cbde83dfe33b46bca9560b67a31b5cd98644bda5/1874-0.txt
        sha256: 4847f211c6416621f7e74afe24d3e7e7d7182a8821fb989abf85d92b86b88b5e
        bytes: 363331
        title: "The Railway Children"
        author: "E. Nesbit"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Sign-of-the-Four_2097/c36c6c7a4e7e5f7b8d17c9b19299e8ff996b414c/2097.txt
        sha256: 940b404710fc5cc8b3e9b4d19f91c12d8b1657f960eda9dea65a049b3ca05220
        bytes: 257693
        title: "The Sign of the Four"
        author: "Arthur Conan Doyle"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/King-Solomon-s-Mines_2166/8232708d69e4bcab1a8c871b4c8df6128a4ce0c1/2166-8.txt
        sha256: dad8af9f7e66ea6b33a503cfa0aa2ad010fc58cc72657b98cff4b50842eadbe4
        bytes: 473519
        title: "King Solomon's Mines"
        author: "H. Rider Haggard"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/A-Room-with-a-View_2641/90bad31bed449399805e2362384131a48cf52826/2641-0.txt
        sha256: dd1a3a13e13d56ecb7c4f24c02860971d49eabe5abaaaf29a82d1dc287c3083b
        bytes: 414822
        title: "A Room With A View"
        author: "E. M. Forster"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/Moby-Dick--Or-The-Whale_2701/bdf1948e6cd00963730971e5624e764a35f238c3/2701-0.txt
        sha256: baf9b04fcf6e0008f30eaaa6697277751448c1070b20175e0082f28cbb161fd3
        bytes: 1276201
        title: "Moby Dick; or The Whale"
        author: "Herman Melville"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Hound-of-the-Baskervilles_2852/bb11a2bd7e3cda991b7f83936e811a0f472c089c/2852-0.txt
        sha256: c8a61868388cafca2c76d1d82ee610d24b2bb09913ba6da936c4aca94eb1d1e4
        bytes: 352886
        title: "The Hound of the Baskervilles"
        author: "A. Conan Doyle"
        language: en
      - url: https://raw.githubusercontent.com/GITenberg/The-Great-Gatsby_64317/ff8d64e9a718b516f33471e11c55c01cf7511241/64317-0.txt
        sha256: a19a75567316527fb6cddaf28267e784acb475385eb6ae6987456786e87dbc64
        bytes: 306029
        title: "The Great Gatsby"
        author: "F. Scott Fitzgerald"
        language: en
      - url: https://raw.githubusercontent.com/gutenbergbooks/23818/50a93ba86164a748d9690c683fdeebae3891c9e3/23818-0.txt
        sha256: ad5d3673a94f9b8a1c1c93a567e756005a9feefe6013f25c8708ea9554478069
        bytes: 1259478
        title: "鏡花緣"
        author: "李汝珍"
        language: zh
      - url: https://raw.githubusercontent.com/gutenbergbooks/23850/0b3bad73b8bc3ed4f9235020c9105084f6c2a1e9/23850-0.txt
        sha256: 8495112ee6c0e1658801e5ad32e19740fccfae733b686d996dfe2e3c4dfedbf4
        bytes: 328535
        title: "老殘遊記"
        author: "劉鶚"
        language: zh
      - url: https://raw.githubusercontent.com/gutenbergbooks/23863/416077559982bdf3a9c5dd89d6358460a70b897e/23863-0.txt
        sha256: ef9d0dfb48054160e3b2d911b94f894a022592c568ab0384620a151fce097bd8
        bytes: 1595388
        title: "水滸傳"
        author: "施耐庵"
        language: zh
      - url: https://raw.githubusercontent.com/gutenbergbooks/23950/857ef0f69f6360beef86bd8fde7f8b66fccd7d06/23950-0.txt
        sha256: 23742ec2440bb0fecfd6dcf78590158d81e2fa918063941329cdb9ee5b7d67db
        bytes: 1822605
        title: "三國志演義"
        author: "羅貫中"
        language: zh
      - url: https://raw.githubusercontent.com/gutenbergbooks/23962/a36b0b10ed4eb7218574f08edfd3e01b07cbb07e/23962-0.txt
        sha256: f1ceb5fcb13feec8d51b5beb96a2a6247cdb4bc57bf9caad3581b4a5af6c241d
        bytes: 2217283
        title: "西遊記"
        author: "吳承恩"
        language: zh
      - url: https://raw.githubusercontent.com/gutenbergbooks/24264/1eabcbb135f18e31dc1141927ab634811ef18701/24264-0.txt
        sha256: e7aa4601dc6c68ba9b182112b7aab5de96eeb9e17e2867b349e4d3d806a55519
        bytes: 2615304
        title: "紅樓夢"
        author: "曹雪芹"
        language: zh

  - id: goodbooks-10k
    kind: goodreads
    access: open
    license:
      spdx: CC-BY-SA-4.0
      class: share_alike
      publish: derived
      url: https://creativecommons.org/licenses/by-sa/4.0/
      attribution: goodbooks-10k by Zygmunt Zając. The ratings are a third party's sample of 5% of its users.
    files:
      - url: https://raw.githubusercontent.com/fant0md/minor-goodbooks-recommender/b69e9c800bd522df9531183873b47a36c050fdf2/data/ratings_random.csv
        sha256: 43cadb63be762b025fda90a6bcd5fd1e03858ca7b1e3b9b90056f7569db3f4d8
        bytes: 3600341
      - url: https://raw.githubusercontent.com/zygmuntz/goodbooks-10k/6dd165b555a7b47b2dd36743a425776e641ff50c/books.csv
        sha256: 4d21d0e0433128657c752e3a3d0405ac0ec11675d6c70c64cb0abf4ab1acb76a
        bytes: 3286659

  # No licence is stated for these files, so only aggregates are released.
  - id: novelupdates
    kind: novelupdates
    access: open
    license:
      spdx: NOASSERTION
      class: no_license_stated_review_required
      publish: derived
      attribution: The novel list is shaido987/novel-dataset. The vocabularies are a third party's trimmed copy of Feydar's.
    files:
      - url: https://raw.githubusercontent.com/shaido987/novel-dataset/d299d624bb7c3aec2ad24a0682f120dbde37c452/novels_0.1.1.csv
        sha256: 82dcdd768e0d99111c3f6c474aade5221a4aa1c09b78707fe71e1b277bfa50f7
        bytes: 3722434
      - url: https://raw.githubusercontent.com/FeisalDy/abridge-novel/a8a4e61a4022324687256b22652ef11e7e2fbfbb/novelupdates_tags.jsonl
        sha256: 4737e85cc3170e9d4e2a1e95e5d3a19f831e84b49f0257325f0bbebfdc8f297f
        bytes: 24180
      - url: https://raw.githubusercontent.com/FeisalDy/abridge-novel/9c6a8dbf763eaa556b49ce817ec79f8f6511aa6c/docs/selected_novelupdates_genre.jsonl
        sha256: 9b4e8ff6e216238ba8826b4e0cf16d93cc43fa42cdb1b12c0094ad3490f87041
        bytes: 2734
