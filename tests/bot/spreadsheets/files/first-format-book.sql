-- first-format-diary.csv, as the first format stored it. Ben and Cara were then moved to 20:00,
-- and Ana and Ben erased.
INSERT INTO "bookings" VALUES('HWKFR3','','','','','2027-03-12','2027-03-12T19:00:00+00:00','2027-03-12T20:30:00+00:00',2,'','["T1"]',0,'cancelled','import','2027-01-02T12:17:10+00:00',1,NULL,0,0);
INSERT INTO "bookings" VALUES('H7LKK4','','','','','2027-03-13','2027-03-13T20:00:00+00:00','2027-03-13T21:30:00+00:00',2,'','["T1"]',0,'cancelled','import','2027-01-02T12:17:10+00:00',2,NULL,0,0);
INSERT INTO "bookings" VALUES('Q33J72','','Cara Doyle','07700 900789','rude','2027-03-16','2027-03-16T20:00:00+00:00','2027-03-16T21:30:00+00:00',2,'','["T1"]',0,'confirmed','import','2027-01-02T12:17:10+00:00',1,NULL,0,0);
INSERT INTO "bookings" VALUES('X3W6H3','slack:U1','Dev Rao','','vegan','2027-03-17','2027-03-17T19:00:00+00:00','2027-03-17T20:30:00+00:00',2,'','["T1"]',0,'confirmed','import','2027-01-02T12:17:10+00:00',0,'2027-03-16T19:00:00+00:00',0,0);
INSERT INTO "bookings" VALUES('J3HJ94','','','','','2027-03-18','2027-03-18T19:00:00+00:00','2027-03-18T20:30:00+00:00',2,'','["T1"]',0,'confirmed','import','2027-01-02T12:17:10+00:00',0,NULL,0,0);
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('HWKFR3','2027-01-02T12:17:10+00:00','system','Maitred','imported','');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('H7LKK4','2027-01-02T12:17:10+00:00','system','Maitred','imported','');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('Q33J72','2027-01-02T12:17:10+00:00','system','Maitred','imported','Tuesday 16 March at 19:00, 2 people, 90 min, T1');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('X3W6H3','2027-01-02T12:17:10+00:00','system','Maitred','imported','Wednesday 17 March at 19:00, 2 people, 90 min, T1');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('J3HJ94','2027-01-02T12:17:10+00:00','system','Maitred','imported','Thursday 18 March at 19:00, 2 people, 90 min, T1');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('H7LKK4','2027-03-09T12:00:00+00:00','terminal:boss','Boss','changed','');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('Q33J72','2027-03-09T12:00:00+00:00','terminal:boss','Boss','changed','Tuesday 16 March at 19:00 → Tuesday 16 March at 20:00');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('HWKFR3','2027-03-09T12:00:00+00:00','system','Maitred','cancelled','');
INSERT INTO "events" (code,at,actor,actor_name,action,detail) VALUES('H7LKK4','2027-03-09T12:00:00+00:00','system','Maitred','cancelled','');
INSERT INTO "imported_rows" VALUES('2027-03-12','3d190f11af2c47a1c647b030','ba6c91518927b9c2021f55a9',0,'HWKFR3');
INSERT INTO "imported_rows" VALUES('2027-03-13','57b8aba53f7c105ecbff8906','5cfff3784b3dd36b8be80c71',0,'H7LKK4');
INSERT INTO "imported_rows" VALUES('2027-03-16','799a44a3817b14cc22085da1','fc729417745df61d5dc9d411',0,'Q33J72');
INSERT INTO "imported_rows" VALUES('2027-03-17','dc538f8618f3addcf07c357d','96125e1a6e50da0b50dd4e23',0,'X3W6H3');
INSERT INTO "imported_rows" VALUES('2027-03-18','1c229a0eb153e6729c7f9cb5','59c53598a13a1fc8cc076eef',0,'J3HJ94');
